"""Turns a plan's light-rope.xml by mocap hands at a 5 ms step, in a host whose defaults would ruin it, and prints what it did."""

import json
import sys

import mujoco
import numpy as np

folder = sys.argv[1]
tie = 'solref="-30000 -200" solimp="0.9999 0.9999 0.001"'
model = mujoco.MjModel.from_xml_string(f"""
<mujoco>
  <compiler settotalmass="80"/>
  <option timestep="0.005" density="50"/>
  <default>
    <joint stiffness="30" springref="1" damping="5" armature="0.1" frictionloss="2" range="-0.1 0.1"/>
    <equality solref="0.5 1" solimp="0.1 0.2 0.1"/>
  </default>
  <worldbody>
    <geom type="plane" size="0 0 1"/>
    <body pos="9 9 9"><geom size="0.1" mass="35"/></body>
    <body mocap="true"><site name="left"/></body>
    <body mocap="true"><site name="right"/></body>
  </worldbody>
  <include file="{folder}/light-rope.xml"/>
  <equality>
    <connect site1="left" site2="rope_left_end" {tie}/>
    <connect site1="right" site2="rope_right_end" {tie}/>
  </equality>
</mujoco>""")
data = mujoco.MjData(model)
motion = np.load(f"{folder}/motion.npz")
summary = json.load(open(f"{folder}/summary.json"))
fps, planned = float(motion["fps"]), motion["rope"]
links = model.nq // 3 - 1
ours = planned[:, :: (planned.shape[1] - 1) // links]
layout = model.body_pos[-links - 1 :]

if "--from-rest" in sys.argv:
    first = 0
    data.qpos[:] = model.numeric("rope_start").data
else:
    # With no body to lie behind, only a rope that already turns can be compared with ours.
    first = round(fps * summary["times"]["steadyFrom"])
    data.qpos[:] = (ours[first] - layout).ravel()
    data.qvel[:] = ((ours[first + 1] - ours[first - 1]) * fps / 2).ravel()
lengths, distances, angles = [], [], []
for step in range(int((summary["times"]["landing"] - first / fps) / 0.005)):
    place = first + step * 0.005 * fps
    at = lambda frame: ours[int(frame)] + frame % 1 * (ours[int(frame) + 1] - ours[int(frame)])
    # MuJoCo takes a mocap body to be still, so its tie drags by damping over stiffness.
    data.mocap_pos[:] = at(place + fps * 200 / 30000)[[-1, 0]]
    nodes = data.qpos.reshape(-1, 3) + layout
    lengths.append(np.linalg.norm(np.diff(nodes, axis=0), axis=1).sum() / summary["rope"]["length"])
    distances.append(np.mean(np.sum((nodes - at(place)) ** 2, axis=1)))
    middles = [rope[links // 2] - rope[0] for rope in (nodes, at(place))]
    angles.append([np.arctan2(-x, -z) for x, _, z in middles])
    mujoco.mj_step(model, data)
turns = np.diff(np.unwrap(angles, axis=0)[[0, -1]], axis=0)[0] / (2 * np.pi)
stretch = float(np.abs(np.array(lengths) - 1).max())
print(json.dumps({"stretch": stretch, "distance": float(np.sqrt(np.mean(distances))), "turns": turns.tolist()}))
