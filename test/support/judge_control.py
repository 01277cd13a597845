"""Judges `skiprope control` in a native MuJoCo scene of its own, through the protocol alone, and prints JSON.

The folder is that of `skiprope plan` for a robot.
"""

import argparse
import collections
import json
import subprocess
from pathlib import Path

import mujoco
import numpy as np
from flex_rope import STEP
from judge_scene import build, motors_of
from replay_plan import LINKS, SELF_GROUP, Plan, Shape, passes_under

CLI = Path(__file__).parents[2] / "dist" / "cli.js"
# Standard deviations: the root's place and angle, its velocities, the joints and their speeds, and the rope's angle.
NOISE = {"place": 0.001, "turn": 0.002, "rootVelocity": 0.02, "q": 0.0005, "qd": 0.05, "ropeAngle": 0.05}
HARSH = {"floor": 0.001, "delay": 0.006, "noise": 1, "masses": 0.08, "push": 0.25}
HARSH_ROPE_MASSES = (0.87, 1.13)
# Gaps are interpolated between ticks, which could hide a graze, so one this small counts as a touch.
TOUCH = 0.0005
# Of its standing height, the root of a robot that has fallen.
FALLEN = 0.5
# In seconds: how long it must stay up after `done`, and how long after the last landing `done` may take.
STANDING, PATIENCE = 0.5, 8


class World:
    def __init__(self, plan, robot, names, options, random):
        self.model = model = build(options.urdf, robot, plan.summary, names, options, random)
        self.data = data = mujoco.MjData(model)
        self.places = np.array([model.joint(name).qposadr[0] for name in names])
        self.dofs = self.places - 1
        _, self.driving, self.braking, full_speed, self.no_load_speed, *_ = motors_of(robot, names)
        self.fading = np.maximum(self.no_load_speed - full_speed, 1e-3)
        first = np.loadtxt(plan.folder / "motion.csv", delimiter=",", max_rows=1)
        data.qpos[[0, 1, 2, 4, 5, 6, 3, *self.places]] = first
        inner = slice(-3 * (LINKS - 1), None)
        data.qpos[inner] = plan.first_rope()[1:-1].flat
        self.rope = data.flexvert_xpos
        self.rope_velocity, self.rope_force = (values[inner].reshape(-1, 3) for values in (data.qvel, data.qfrc_applied))
        rope, world = (plan.summary["scenario"][key] for key in ("rope", "world"))
        area = rope["diameter"] * plan.summary["rope"]["length"] / LINKS
        self.drag = world["airDensity"] * rope["dragCoefficient"] * area / 2
        self.geoms = np.flatnonzero((model.geom_bodyid > 0) & (model.geom_group != SELF_GROUP))
        self.feet = [model.geom(f"{side} foot").id for side in ("left", "right")]
        mujoco.mj_forward(model, data)
        if np.abs(self.rope - plan.first_rope()).max() > 0.001:
            raise RuntimeError("The scene's hands are not where the plan's rope ends. Is this the plan's URDF?")

    def measure(self, noise, random):
        data = self.data

        def noisy(key, values):
            return values + random.normal(0, noise * NOISE[key], np.shape(values)) if noise else values

        turn, spin = data.qpos[3:7].copy(), np.empty(3)
        mujoco.mju_rotVecQuat(spin, data.qvel[3:6], turn)
        mujoco.mju_quatIntegrate(turn, noisy("turn", np.zeros(3)), 1)
        x, _, z = self.rope[LINKS // 2] - (self.rope[0] + self.rope[-1]) / 2
        return {
            "root": noisy("place", data.qpos[:3]).tolist() + turn[[1, 2, 3, 0]].tolist(),
            "rootVelocity": noisy("rootVelocity", np.concatenate([data.qvel[:3], spin])).tolist(),
            "q": noisy("q", data.qpos[self.places]).tolist(),
            "qd": noisy("qd", data.qvel[self.dofs]).tolist(),
            "ropeAngle": float(noisy("ropeAngle", np.arctan2(-x, -z)) % (2 * np.pi)),
        }

    def advance(self, command, steps):
        """The motors' own loops run at every step. Their limits, and the air, are set once a tick."""
        model, data = self.model, self.data
        q, qd, kp, kd, tau = np.array([command[key] for key in ("q", "qd", "kp", "kd", "tau")], dtype=float)
        data.ctrl[:] = tau + kp * q + kd * qd
        model.actuator_biasprm[:, 1], model.actuator_biasprm[:, 2] = -kp, -kd
        speed = data.qvel[self.dofs]
        share = np.minimum(1, np.maximum(0, (self.no_load_speed - np.abs(speed)) / self.fading))
        model.actuator_forcerange[:, 0] = -share * np.where(speed > 0, self.braking, self.driving)
        model.actuator_forcerange[:, 1] = share * np.where(speed < 0, self.braking, self.driving)
        tangent, velocity = self.rope[2:] - self.rope[:-2], self.rope_velocity
        across = velocity - tangent * ((velocity * tangent).sum(1) / (tangent * tangent).sum(1))[:, None]
        self.rope_force[:] = -self.drag * np.sqrt((across * across).sum(1))[:, None] * across
        mujoco.mj_step(model, data, steps)
        mujoco.mj_kinematics(model, data)
        mujoco.mj_flex(model, data)

    def footing(self):
        return self.data.geom_xpos[self.feet, :2].mean(axis=0)

    def snapshot(self, t):
        return t, self.rope.copy(), self.data.geom_xpos[self.geoms], self.data.geom_xmat[self.geoms]


def judge_skip(world, plan, snapshots, home):
    """One stretch that ends with a landing: the rope's passes, its least gap to each part, and the hands' error."""
    times, ropes, centres, matrices = map(np.array, zip(*snapshots))
    quaternions = np.empty((*centres.shape[:2], 4))
    for quaternion, matrix in zip(quaternions.reshape(-1, 4), matrices.reshape(-1, 9)):
        mujoco.mju_mat2Quat(quaternion, matrix)
    poses, ticks = np.concatenate([centres, quaternions], axis=2), np.arange(len(times))
    shapes = [Shape(world.model, geom, times, poses[:, i], times) for i, geom in enumerate(world.geoms)]
    feet = [shape for shape in shapes if shape.is_foot]
    scenario, landing = plan.summary["scenario"], plan.summary["times"]["landing"]
    gaps = []
    for shape in shapes:
        gap, tick = shape.nearest(ropes, ticks)
        gaps.append({"gap": round(gap - scenario["rope"]["diameter"] / 2, 4), "t": times[tick], "part": shape.name})
    period = scenario["jump"]["period"]
    planned = plan.planned_hands(times - period * np.maximum(0, np.ceil((times - landing) / period)))
    error = ropes[:, ::LINKS] - planned
    error[:, :, :2] -= (np.mean([foot.centres[:, :2] for foot in feet], axis=0) - home)[:, None]
    passes = min(passes_under(foot, ropes, ticks) for foot in feet)
    return {"passes": passes, "gaps": gaps, "handErrors": np.linalg.norm(error, axis=2).flatten()}


def run(options, plan, robot, controller, random):
    header = json.loads(controller.stdout.readline())
    rate, times, period = header["rate"], plan.summary["times"], plan.summary["scenario"]["jump"]["period"]
    world = World(plan, robot, header["jointNames"], options, random)
    home, standing = world.footing(), world.data.qpos[2]
    last_landing = min(options.stop or np.inf, times["landing"] + period * (options.skips - plan.summary["skips"]))
    push_at, heading = random.uniform(times["takeoff"], max(times["takeoff"], last_landing)), random.uniform(0, 360)
    push_at, heading = options.push_at or push_at, heading if options.heading is None else options.heading
    states = collections.deque(maxlen=1 + round(options.delay * rate))
    stages, fallbacks, skips, snapshots, landings, farthest, fell = {}, collections.Counter(), [], [], 0, 0, None
    for tick in range(round((last_landing + PATIENCE) * rate)):
        t = tick / rate
        states.append({"t": t, **world.measure(options.noise, random)})
        message = {**states[0], "delay": t - states[0]["t"]}
        if options.no_rope_angle:
            del message["ropeAngle"]
        if options.stop is not None and t >= options.stop:
            message["command"] = "stop"
        controller.stdin.write(json.dumps(message) + "\n")
        command = json.loads(controller.stdout.readline())
        if "error" in command:
            raise RuntimeError(command["error"])
        stages.setdefault(command["stage"], t)
        if "abort" in command:
            stages.setdefault("abort", t)
        if "fallback" in command:
            fallbacks[command["fallback"]] += 1
        if command["stage"] == "skip":
            snapshots.append(world.snapshot(t))
        if command["skips"] > landings:
            skips.append(judge_skip(world, plan, snapshots, home))
            snapshots, landings = snapshots[-1:], command["skips"]
            farthest = max(farthest, np.linalg.norm(world.footing() - home))
        if tick == round(push_at * rate):
            world.data.qvel[:2] += options.push * np.array([np.cos(np.radians(heading)), np.sin(np.radians(heading))])
        world.advance(command, round(1 / rate / STEP))
        if world.data.qpos[2] < FALLEN * standing:
            fell = t
        if fell or t > stages.get("done", np.inf) + STANDING:
            break
    if any(warning.number for warning in world.data.warning):
        raise RuntimeError("MuJoCo warned, so the run cannot be trusted.")

    nearest = [min(skip["gaps"], key=lambda near: near["gap"]) for skip in skips]
    turns = plan.summary["scenario"]["jump"]["turns"]
    errors = np.concatenate([skip["handErrors"] for skip in skips]) if skips else None
    return {
        "asked": options.skips,
        "jumps": len(skips),
        "clean": sum(int(skip["passes"] == turns and near["gap"] > TOUCH) for skip, near in zip(skips, nearest)),
        "touches": [{"skip": i + 1, **near} for i, near in enumerate(nearest) if near["gap"] <= TOUCH],
        "leastGap": min(nearest, key=lambda near: near["gap"], default=None),
        "fell": fell is not None,
        "fellAt": fell,
        "drift": (world.footing() - home).round(4).tolist(),
        "farthest": round(farthest, 4),
        "stages": stages,
        "abort": command.get("abort"),
        "fallbackTicks": fallbacks,
        "handError": {"rms": round(np.sqrt(np.mean(errors**2)), 4), "most": round(errors.max(), 4)} if skips else None,
        "push": {"t": round(push_at, 3), "heading": round(heading)} if options.push else None,
        "gaps": [near["gap"] for near in nearest],
    }


def read_options():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("folder", type=Path)
    add("--urdf", help="by default, the one that was planned with")
    add("--cli", default=CLI, help="the built skiprope")
    add("--skips", type=int, help="by default, the plan's")
    add("--seed", type=int, default=0)
    add("--harsh", action="store_true", help=f"start from {HARSH}, and a rope mass of one of {HARSH_ROPE_MASSES}")
    add("--floor", type=float, default=0.004, help="solref's time, for feet and rope: 0.004 is soft and 0.001 hard")
    add("--friction", type=float, default=0.8, help="of the feet")
    add("--sole-size", type=float, nargs=2, default=(1, 1), help="factors on its length and width")
    add("--sole-offset", type=float, default=0, help="forward, in metres")
    add("--limbs", type=float, default=1, help="a factor on their thickness")
    add("--delay", type=float, default=0, help="in seconds, to the nearest tick")
    add("--noise", type=float, default=0, help=f"a factor on {NOISE}")
    add("--masses", type=float, default=0, help="the share by which each link's may be off")
    add("--rope-mass", type=float, default=1, help="a factor")
    add("--push", type=float, default=0, help="in m/s, once")
    add("--push-at", type=float, help="in seconds; by default at random in the skipping")
    add("--heading", type=float, help="of the push, in degrees left of forward; by default at random")
    add("--no-rope-angle", action="store_true")
    add("--stop", type=float, help="when to send stop, in seconds")
    options = parser.parse_args()
    if options.harsh:
        parser.set_defaults(**HARSH, rope_mass=HARSH_ROPE_MASSES[options.seed % 2])
    return parser.parse_args()


def main():
    options = read_options()
    words = ["node", options.cli, "control", "--plan", options.folder]
    words += ["--skips", str(options.skips)] if options.skips else []
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1) as controller:
        plan = Plan(options.folder)
        plan.planned_hands = plan.hands()
        robot = json.loads((options.folder / "plan.json").read_text())["reference"]["robot"]
        options.urdf = options.urdf or plan.summary["scenario"]["robot"]["urdf"]
        options.skips = options.skips or plan.summary["skips"]
        print(json.dumps(run(options, plan, robot, controller, np.random.default_rng(options.seed))))


if __name__ == "__main__":
    main()
