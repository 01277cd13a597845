"""Judges `skiprope control` on Unitree's own model of the G1, through the protocol alone, on any clock. Prints JSON."""

import argparse
import json
import subprocess

import numpy as np
from maker_world import CLI, LINKS, World, add_options


def given_state(world, options):
    data, rope = world.data, world.data.flexvert_xpos
    middle = rope[LINKS // 2] - (rope[0] + rope[-1]) / 2
    return {
        "t": data.time,
        # A height from the legs' own angles does not show a sling.
        "root": [*data.qpos[:2], data.qpos[2] - (options.sling if options.hide_lift else 0), *data.qpos[[4, 5, 6, 3]]],
        "rootVelocity": [*data.qvel[:3], *(data.body("pelvis").xmat.reshape(3, 3) @ data.qvel[3:6])],
        "q": [*data.qpos[world.places]],
        "qd": [*data.qvel[world.dofs]],
        "ropeAngle": np.arctan2(-middle @ world.turn.apply([1, 0, 0]), -middle[2]) % (2 * np.pi),
    }


def onboard_state(world, options):
    sample = world.samples[0]
    state = {key: [*sample[key]] for key in ("q", "qd", *(() if options.no_tau else ("tau",)))}
    state |= {"t": sample["t"], "imu": {key: [*sample[key]] for key in ("gyro", "acc", "orientation")}}
    return state | ({"t": world.data.time} if options.hide_delay else {"delay": options.delay})


def run(options, controller):
    world = World(options, json.loads(controller.stdout.readline())["jointNames"])
    clock, aborted_at = world.random.uniform(0, 1e5), None
    while world.goes_on():
        state = (onboard_state if options.onboard else given_state)(world, options)
        print(json.dumps(state | {"t": clock + state["t"]}), file=controller.stdin)
        command = json.loads(controller.stdout.readline())
        if "error" in command:
            raise RuntimeError(command["error"])
        aborted_at = aborted_at or (command.get("abort") and world.data.time)
        world.tick(command["stage"], *(np.array(command[key]) for key in ("q", "qd", "kp", "kd", "tau")))
    return {**world.result(), "skips": command["skips"], "abort": command.get("abort"), "abortedAt": aborted_at}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add_options(parser)
    add = parser.add_argument
    add("--onboard", action="store_true", help="send the IMU and the torques in place of the root and the rope's angle")
    add("--no-tau", action="store_true")
    add("--hide-delay", action="store_true", help="send late states as if they were fresh")
    add("--hide-lift", action="store_true", help="report the height as if it stood on the floor")
    options, for_control = parser.parse_known_args()
    words = ["node", CLI, "control", "--plan", options.folder, "--skips", str(options.skips), *for_control]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1) as controller:
        print(json.dumps(run(options, controller)))


if __name__ == "__main__":
    main()
