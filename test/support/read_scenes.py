"""Loads a plan's scene.xml in native MuJoCo, ties rope.xml to a model of our own as the docs say, and prints JSON."""

import json
import re
import sys
from pathlib import Path

import mujoco
import numpy as np

folder = Path(sys.argv[1])
recipe = Path("docs/exports.md").read_text().split("### The rope on your own model")[1]
lines, code = (re.search(f"```{language}\n(.*?)```", recipe, re.S)[1] for language in ("xml", "python"))

scene = mujoco.MjModel.from_xml_path(str(folder / "scene.xml"))
moved = np.empty(scene.nv)
mujoco.mj_differentiatePos(scene, moved, 2 * scene.key_time[1], *scene.key_qpos[[int(sys.argv[2]) + k for k in (-1, 1)]])
given = scene.key_qvel[int(sys.argv[2])]
robot = 6 + scene.nu

first = np.loadtxt(folder / "rope.csv", delimiter=",", skiprows=1, usecols=(2, 3, 4), max_rows=49)
sites = "".join(f'<site name="{side}_grip" pos="{x} {y} {z}"/>' for side, (x, y, z) in zip(("right", "left"), first[::48]))
(folder / "own.xml").write_text(f"""<mujoco>
  <default><joint armature="0.1" damping="1"/></default>
  <worldbody>
    <geom type="plane" size="4 4 1"/>
    <body><joint type="slide" axis="0 0 1"/><inertial pos="0 0 0" mass="1" diaginertia="1 1 1"/>{sites}</body>
  </worldbody>
  {lines}
</mujoco>""")
model = mujoco.MjModel.from_xml_path(str(folder / "own.xml"))
data = mujoco.MjData(model)
exec(code)
mujoco.mj_forward(model, data)
start_error = np.abs(data.flexvert_xpos - first).max()
# A soft spring lifts the hands by a metre, and the whole rope off the floor.
for _ in range(4000):
    data.qfrc_applied[0] = 9.81 + 200 * (min(1, data.time) - data.qpos[0]) - 30 * data.qvel[0]
    mujoco.mj_step(model, data)

result = {
    "actuators": [scene.actuator(i).name for i in range(scene.nu)],
    "velocityErrors": [np.linalg.norm((moved - given)[part]) / np.linalg.norm(given[part]) for part in (slice(robot), slice(robot, None))],
    "startError": start_error,
    "length": np.linalg.norm(np.diff(data.flexvert_xpos, axis=0), axis=1).sum(),
    "lowest": data.flexvert_xpos[:, 2].min(),
    "warnings": int(sum(warning.number for warning in data.warning)),
}
print(json.dumps(result))
