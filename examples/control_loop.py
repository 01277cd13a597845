"""Makes a robot skip rope in MuJoCo, with `skiprope control` in the loop.

    npx skiprope plan hopper --format mjcf --out out/hopper
    python control_loop.py out/hopper

Any further words replace `npx skiprope`.
"""

import json
import subprocess
import sys

import mujoco
import numpy as np

folder, skiprope = sys.argv[1], sys.argv[2:] or ["npx", "skiprope"]
model = mujoco.MjModel.from_xml_path(f"{folder}/scene.xml")
data = mujoco.MjData(model)
mujoco.mj_resetDataKeyframe(model, data, 0)
mujoco.mj_forward(model, data)

pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
with subprocess.Popen([*skiprope, "control", "--plan", folder], **pipes) as controller:
    header = json.loads(controller.stdout.readline())
    places = [model.joint(name).qposadr[0] for name in header["jointNames"]]
    dofs = [model.joint(name).dofadr[0] for name in header["jointNames"]]
    motors = [model.actuator(name).id for name in header["jointNames"]]

    command = {"stage": "start"}
    while command["stage"] != "done" and "fallback" not in command:
        # MuJoCo's quaternion begins with w, and its angular velocity is in the root's own axes.
        spin = np.empty(3)
        mujoco.mju_rotVecQuat(spin, data.qvel[3:6], data.qpos[3:7])
        rope = data.flexvert_xpos
        x, _, z = rope[len(rope) // 2] - (rope[0] + rope[-1]) / 2
        state = {
            "t": data.time,
            "root": [*data.qpos[[0, 1, 2, 4, 5, 6, 3]]],
            "rootVelocity": [*data.qvel[:3], *spin],
            "q": [*data.qpos[places]],
            "qd": [*data.qvel[dofs]],
            "ropeAngle": np.arctan2(-x, -z) % (2 * np.pi),
        }
        print(json.dumps(state), file=controller.stdin)
        command = json.loads(controller.stdout.readline())
        if "error" in command:
            sys.exit(command["error"])

        # Each motor closes its own loop, faster than the controller's.
        q, qd, kp, kd, tau = (np.array(command[key]) for key in ("q", "qd", "kp", "kd", "tau"))
        for _ in range(round(1 / header["rate"] / model.opt.timestep)):
            data.ctrl[motors] = tau + kp * (q - data.qpos[places]) + kd * (qd - data.qvel[dofs])
            mujoco.mj_step(model, data)

print(f"{command['skips']} skips in {data.time:.1f} s: {command.get('abort') or command.get('fallback') or 'done'}")
