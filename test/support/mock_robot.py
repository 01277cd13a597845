"""A G1 on real DDS, on loopback: Unitree's own MuJoCo model behind idlc's types. It runs `skiprope unitree`, and prints JSON.

It goes in step, waiting for the command that answers each state.
"""

import argparse
import ctypes
import json
import signal
import subprocess
import threading
import time
from pathlib import Path

import numpy as np
from maker_world import CLI, TICK, World, add_options

ARM = ["shoulder_pitch", "shoulder_roll", "shoulder_yaw", "elbow", "wrist_roll", "wrist_pitch", "wrist_yaw"]
LEG = ["hip_pitch", "hip_roll", "hip_yaw", "knee", "ankle_pitch", "ankle_roll"]
both = lambda names: [f"{side}_{name}" for side in ("left", "right") for name in names]
SLOTS = [f"{name}_joint" for name in (*both(LEG), "waist_yaw", "waist_roll", "waist_pitch", *both(ARM))]
START, L2_B = 1 << 2, 1 << 5 | 1 << 9
# In ticks of the robot's, after the first command.
MISHAP_AT = 200
DOUBLES = np.ctypeslib.ndpointer(np.float64)


def build_bus(folder):
    source, library = Path(__file__).parent / "mock-robot", folder / "bus.so"
    if not library.exists():
        subprocess.run(["idlc", source / "hg.idl"], cwd=folder, check=True)
        subprocess.run(["cc", "-O2", "-shared", "-fPIC", "-I.", source / "bus.c", "hg.c", "-lddsc", "-o", library], cwd=folder, check=True)
    bus, whole = ctypes.CDLL(library), ctypes.c_int
    bus.send_state.argtypes = [ctypes.c_uint32, whole, DOUBLES, DOUBLES, whole, whole, whole, ctypes.c_bool]
    bus.take_command.argtypes = [ctypes.c_double, DOUBLES]
    return bus


class Robot:
    def __init__(self, options, program):
        self.options, self.program = options, program
        self.world, self.bus = World(options, SLOTS), build_bus(options.scratch)
        assert self.bus.open_bus(options.domain) == 0
        # Near where a 32-bit count of milliseconds wraps.
        self.tick, self.keys, self.winding = 2**32 - 3000, 0, 50
        self.command, self.commands, self.first = np.zeros((35, 6)), 0, None
        self.changes, self.round_trips, self.commanders = [], [], []
        threading.Thread(target=lambda: [self.changes.append(json.loads(line)) for line in program.stdout], daemon=True).start()

    @property
    def stage(self):
        return self.changes[-1]["stage"] if self.changes else "damp"

    def send(self, is_spoilt=False):
        sample = self.world.samples[0]
        imu = np.r_[sample["orientation"][[3, 0, 1, 2]], sample["gyro"], sample["acc"]]
        slots = np.c_[sample["q"], sample["qd"], sample["tau"]] + 3 * is_spoilt
        self.sent_at = time.perf_counter()
        self.bus.send_state(self.tick % 2**32, self.options.machine, imu, slots, len(SLOTS), self.keys, self.winding, is_spoilt)

    def take(self, seconds):
        machine = self.bus.take_command(seconds, self.command)
        if machine == -1:
            return False
        assert machine == self.options.machine, "A command has a bad CRC or the wrong mode."
        assert list(self.command[:, 5]) == [1] * len(SLOTS) + [0] * (35 - len(SLOTS))
        self.commands += 1
        self.first = self.first or self.kind()
        return True

    def kind(self):
        _, _, kp, kd, tau, _ = self.command[: len(SLOTS)].T
        return "damping" if not kp.any() and not tau.any() and kd.min() > 0 else "driving"

    def greet(self):
        """Held still until the first command. Says whether one came."""
        while self.program.poll() is None and not self.take(0.01):
            self.tick += 10
            self.world.samples.append(self.world.measure())
            self.send()
            if self.options.rival:
                self.bus.send_rival_command()
            if self.changes and self.options.mishap == "listen":
                self.commanders.append(self.bus.count_commanders())
                if len(self.commanders) == 50:
                    self.program.send_signal(signal.SIGINT)
        while self.take(0.02):
            pass
        return self.commands > 0

    def step(self, is_spoilt=False):
        self.tick += round(1000 * TICK)
        if is_spoilt:
            self.send(is_spoilt)
        self.send()
        if not self.take(10):
            return False
        self.round_trips.append(time.perf_counter() - self.sent_at)
        self.world.tick(self.stage, *self.command[: len(SLOTS), :5].T)
        return True

    def skip(self):
        while self.world.goes_on() and self.step(is_spoilt=self.commands % 500 == 0):
            self.keys = START if self.stage == "ready" else 0

    def suffer(self, mishap):
        for _ in range(MISHAP_AT):
            self.step()
        before = self.kind()
        if mishap in ("SIGINT", "SIGKILL"):
            time.sleep(0.2)
            self.program.send_signal(getattr(signal, mishap))
        elif mishap == "damp":
            print("damp", file=self.program.stdin)
        elif mishap == "rival":
            for _ in range(50):
                self.bus.send_rival_command()
                time.sleep(0.01)
        elif mishap != "silence":
            self.keys, self.winding = (L2_B, 50) if mishap == "remote" else (0, 125)
            self.step()
        self.program.wait(20)
        while self.take(0.02):
            pass
        return {"before": before}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add_options(parser)
    add = parser.add_argument
    add("--scratch", type=Path, required=True, help="for the compiled types, and the log")
    add("--domain", type=int, required=True)
    add("--machine", type=int, default=5)
    add("--rival", action="store_true", help="another program commands the motors from the start")
    add("--mishap", choices=["listen", "SIGINT", "SIGKILL", "damp", "remote", "heat", "rival", "silence"])
    options, for_unitree = parser.parse_known_args()
    words = ["node", CLI, "unitree", "--plan", options.folder, "--skips", str(options.skips), "--domain", str(options.domain), "--json", *for_unitree]
    pipe = subprocess.PIPE
    with subprocess.Popen(words, stdin=pipe, stdout=pipe, stderr=pipe, text=True, bufsize=1) as program:
        try:
            robot, more = Robot(options, program), {}
            if robot.greet() and options.mishap:
                more = robot.suffer(options.mishap)
            elif robot.commands:
                robot.skip()
                program.send_signal(signal.SIGINT)
            code = program.wait(20)
        finally:
            program.kill()
        found = {"code": code, "errors": program.stderr.read(), "changes": robot.changes, "commands": robot.commands}
        found |= {"first": robot.first, "last": robot.kind(), "commanders": max(robot.commanders, default=None)}
        found["roundTrips"] = [*np.quantile(robot.round_trips or [0], [0.5, 0.999])]
        print(json.dumps({**robot.world.result(), **found, **more}))


if __name__ == "__main__":
    main()
