"""Builds the scene of a bag as a viewer would, and prints as JSON how far it is from MuJoCo's of the same folder."""
import json
import sys
from pathlib import Path
from xml.etree import ElementTree

import mujoco
import numpy as np
from rosbags.highlevel import AnyReader
from scipy.io import loadmat
from scipy.spatial.transform import Rotation

folder, frame = Path(sys.argv[1]), int(sys.argv[2])
messages = {}
with AnyReader([folder / "motion.mcap"]) as bag:
    latched = [c.topic for c in bag.connections if any(q.durability.name == "TRANSIENT_LOCAL" for q in c.ext.offered_qos_profiles)]
    for connection, _, raw in bag.messages():
        messages.setdefault(connection.topic, []).append(bag.deserialize(raw, connection.msgtype))

edges = {edge.child_frame_id: edge for edge in messages["/tf_static"][0].transforms + messages["/tf"][frame].transforms}
xyz = lambda point: np.array([point.x, point.y, point.z])


def pose(name):
    if name == "world":
        return np.zeros(3), Rotation.identity()
    place, turn = pose(edges[name].header.frame_id)
    step = edges[name].transform
    return place + turn.apply(xyz(step.translation)), turn * Rotation.from_quat([*xyz(step.rotation), step.rotation.w])


scene = mujoco.MjModel.from_xml_path(str(folder / "scene.xml"))
data = mujoco.MjData(scene)
mujoco.mj_resetDataKeyframe(scene, data, frame)
mujoco.mj_kinematics(scene, data)

link_errors, shape_errors = [], []
for link in ElementTree.fromstring(messages["/body_description"][0].data).iter("link"):
    (place, turn), body = pose(link.get("name")), data.body(link.get("name"))
    link_errors += [abs(place - body.xpos).max(), abs(turn.as_matrix().ravel() - body.xmat).max()]
    geoms = [data.geom(i) for i in np.flatnonzero(scene.geom_bodyid == body.id)]
    for visual in link.iter("visual"):
        kind = visual.find("geometry")[0].tag
        if kind == "sphere":
            continue
        offset, rpy = (np.array(visual.find("origin").get(key).split(), float) for key in ("xyz", "rpy"))
        axes = (turn * Rotation.from_euler("xyz", rpy)).as_matrix()
        alike = lambda geom: abs(np.diag(axes.T @ geom.xmat.reshape(3, 3)))[0 if kind == "box" else 2 :].min()
        shape_errors.append(min(abs(place + turn.apply(offset) - geom.xpos).max() + 1 - alike(geom) for geom in geoms))

marker, mat = messages["/rope"][frame], loadmat(folder / "motion.mat", squeeze_me=True)
print(json.dumps({
    "counts": {topic: len(each) for topic, each in messages.items()},
    "latched": latched,
    "description": messages["/robot_description"][0].data,
    "linkError": max(link_errors),
    "shapeError": max(shape_errors),
    "marker": [marker.header.frame_id, marker.type, marker.action, marker.scale.x, marker.color.a],
    "ropeError": abs(np.array([xyz(point) for point in marker.points]) - mat["rope"][frame]).max(),
    "names": [messages["/joint_states"][0].name, mat["joint_names"].tolist()],
}))
