"""Prints, as JSON, what NumPy, SciPy and rosbags find in a folder of exports."""
import json
import sys
from pathlib import Path

import numpy as np
from rosbags.highlevel import AnyReader
from scipy.io import loadmat

folder = Path(sys.argv[1])
npz = np.load(folder / "motion.npz")
mat = loadmat(folder / "motion.mat", squeeze_me=True)
found = {
    "npz": {name: npz[name].tolist() for name in npz.files if name != "rope"},
    "matDiffers": [name for name in npz.files if np.asarray(mat[name]).tolist() != npz[name].tolist()],
    "ropeShape": npz["rope"].shape,
    "topics": {},
    "roots": [],
}
if (folder / "motion.csv").exists():
    found["csv"] = np.loadtxt(folder / "motion.csv", delimiter=",").tolist()

with AnyReader([folder / "motion.mcap"]) as bag:
    for connection, _, raw in bag.messages():
        message = bag.deserialize(raw, connection.msgtype)
        found["topics"][connection.topic] = found["topics"].get(connection.topic, 0) + 1
        if connection.topic == "/joint_trajectory":
            found["trajectory"] = {
                "stamp": [message.header.stamp.sec, message.header.stamp.nanosec],
                "names": message.joint_names,
                "times": [[point.time_from_start.sec, point.time_from_start.nanosec] for point in message.points],
                "positions": [point.positions.tolist() for point in message.points],
                "efforts": sum(len(point.effort) for point in message.points),
                "lastVelocities": message.points[-1].velocities.tolist(),
            }
        elif connection.topic == "/robot_description":
            found["description"] = message.data
        elif connection.topic == "/tf":
            place, turn = message.transforms[0].transform.translation, message.transforms[0].transform.rotation
            found["roots"].append([place.x, place.y, place.z, turn.x, turn.y, turn.z, turn.w])
print(json.dumps(found))
