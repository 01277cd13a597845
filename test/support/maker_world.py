"""Unitree's own model of the G1 in native MuJoCo, with its own feet, collisions, motors and IMU, and a floor and a rope.

The robot starts in a standing pose of its maker's kind, anywhere and facing any way; or it hangs in a sling.
"""

import json
import xml.etree.ElementTree as ET
from collections import deque
from pathlib import Path

import mujoco
import numpy as np
from flex_rope import STEP, compile_with_rope, node_inertial
from replay_plan import LINKS, words
from scipy.interpolate import CubicSpline
from scipy.optimize import brentq
from scipy.spatial.transform import Rotation

CLI = Path(__file__).parents[2] / "dist" / "cli.js"
TICK = 0.002
PATIENCE = 12


def add_options(parser):
    add = parser.add_argument
    add("folder", type=Path, help="the plan's")
    add("model", type=Path, help="g1_29dof.xml of unitree_mujoco")
    add("--skips", type=int, default=20)
    add("--seed", type=int, default=0)
    add("--sling", type=float, default=0, help="hang the robot this far above the floor, in metres")
    add("--floor", type=float, default=0.004, help="the time constant of its contacts")
    add("--delay", type=float, default=0, help="of the on-board sensors, in whole ticks")
    add("--mass-error", type=float, default=0)
    add("--rope-error", type=float, default=0)
    add("--friction", type=float, default=1, help="times the file's, in every joint")
    add("--push", type=float, default=0, help="in m/s, at the fifth landing or a little after; the IMU does not feel it")
    add("--rope", choices=["behind", "in-front", "none"], default="behind")
    add("--snag", action="store_true", help="pin the rope to the floor as it comes to the feet after the fifth landing")


def build(path, plan_folder, summary, floor):
    """The rope's inner nodes come last in qpos, each at its place in the world. It meets all but the hands."""
    rope, link = summary["scenario"]["rope"], summary["rope"]["length"] / LINKS
    scene = ET.parse(path).getroot()
    scene.find("compiler").set("meshdir", str(path.parent / "meshes"))
    for body in scene.iter("body"):
        for geom in body.findall("geom"):
            if geom.get("contype") == "0":
                body.remove(geom)
            elif "wrist" not in body.get("name"):
                geom.set("conaffinity", "3")
    mass = rope["massPerLength"] * link
    grips = json.loads((plan_folder / "motion.json").read_text())["grips"]
    for node, grip in ((LINKS, grips["left"]), (0, grips["right"])):
        end = f'<body name="n{node}" pos="{words(grip["offset"])}">{node_inertial(mass)}</body>'
        scene.find(f'.//body[@name="{grip["link"]}"]').append(ET.fromstring(end))
    friction = summary["scenario"]["world"]["floorFriction"]
    return compile_with_rope(
        scene,
        link=link,
        mass=mass,
        diameter=rope["diameter"],
        floor=f'name="floor" size="99 99 1" solref="{floor} 1"',
        contact=f'contype="2" priority="2" solref="{min(floor, 0.004)} 1" friction="{friction}"',
    )


def stand(model, data, random):
    """At ease on the floor, at the origin and facing +x."""
    bend = random.uniform(0, 0.3)
    for side, outward in (("left", 1), ("right", -1)):
        pose = {"hip_pitch": -bend, "knee": 2 * bend, "ankle_pitch": -bend, "elbow": random.uniform(0.8, 1.3)}
        pose |= {"shoulder_pitch": random.uniform(0.1, 0.4), "shoulder_roll": outward * random.uniform(0.2, 0.35)}
        for name, angle in pose.items():
            data.joint(f"{side}_{name}_joint").qpos[0] = angle
    mujoco.mj_kinematics(model, data)
    soles = np.flatnonzero(model.geom_type == mujoco.mjtGeom.mjGEOM_SPHERE)
    data.qpos[2] -= (data.geom_xpos[soles, 2] - model.geom_size[soles, 0]).min()
    mujoco.mj_kinematics(model, data)


def laid_rope(right, left, length, radius, random):
    """Down from each hand and round behind the heels, as far back as its length takes it."""
    width, aside = random.uniform(0.2, 0.28), random.uniform(-0.05, 0.05)

    def curve(back):
        corners = [[-back / 2, aside - width, radius], [-back, aside, radius], [-back / 2, aside + width, radius]]
        points = CubicSpline([0, 0.36, 0.5, 0.64, 1], [right, *corners, left], bc_type="natural")(np.linspace(0, 1, 2000))
        points[:, 2] = np.maximum(points[:, 2], radius)
        return points, np.r_[0, np.cumsum(np.linalg.norm(np.diff(points, axis=0), axis=1))]

    while curve(0.16)[1][-1] > length:
        width, radius = 0.97 * width, radius + 0.004
    points, along = curve(brentq(lambda back: curve(back)[1][-1] - length, 0.16, 2))
    return np.transpose([np.interp(np.linspace(0, length, LINKS + 1), along, axis) for axis in points.T])


def hang(model, data, rest):
    """A strap that bears the robot's weight, and springs that keep its pelvis near where it was."""
    pelvis, tilt = data.body("pelvis"), np.empty(3)
    mujoco.mju_subQuat(tilt, data.qpos[3:7], rest[3:7])
    pelvis.xfrc_applied[:3] = 20_000 * (rest[:3] - data.qpos[:3]) - 600 * data.qvel[:3] - model.body_subtreemass[pelvis.id] * model.opt.gravity
    pelvis.xfrc_applied[3:] = pelvis.xmat.reshape(3, 3) @ (-400 * tilt - 8 * data.qvel[3:6])


class World:
    def __init__(self, options, joint_names):
        self.options, self.random = options, np.random.default_rng(options.seed)
        self.summary = summary = json.loads((options.folder / "summary.json").read_text())
        rope = summary["scenario"]["rope"]
        rope["massPerLength"] *= 1 + self.random.choice([-1, 1]) * options.rope_error
        if options.rope == "none":
            rope["massPerLength"] = rope["dragCoefficient"] = 1e-5
        self.model = model = build(options.model, options.folder, summary, options.floor)
        self.data = data = mujoco.MjData(model)
        self.spoil()
        joints = [model.joint(name) for name in joint_names]
        self.places, self.dofs = np.array([[joint.qposadr[0], joint.dofadr[0]] for joint in joints]).T
        self.motors = [list(model.actuator_trnid[:, 0]).index(joint.id) for joint in joints]
        self.turn = self.place()
        self.rest, self.home = data.qpos[:7].copy(), self.feet()
        self.drag = summary["scenario"]["world"]["airDensity"] * rope["dragCoefficient"] * rope["diameter"] * rope["length"] / LINKS / 2
        self.found = {"stages": {}, "clean": 0, "touches": 0, "fastest": 0, "share": 0, "intoItself": 0, "drift": 0}
        self.last_x, self.is_touched, self.push_at, self.pin = 0, False, None, None
        normal = self.random.normal
        self.bias = {"gyro": normal(0, 0.003, 3), "acc": normal(0, 0.1, 3), "q": normal(0, 0.003, len(joints))}
        self.tilt, self.heading = Rotation.from_rotvec([*normal(0, 0.01, 2), 0]), self.random.uniform(-3, 3)
        self.acc = np.array([0, 0, 9.81])
        self.samples = deque([self.measure()], maxlen=round(options.delay / TICK) + 1)

    def spoil(self):
        model, options = self.model, self.options
        links = np.flatnonzero(model.body_mass > 0.02)
        factors = 1 + self.random.uniform(-options.mass_error, options.mass_error, len(links))
        model.body_mass[links] *= factors
        model.body_inertia[links] *= factors[:, None]
        model.dof_frictionloss[:] *= options.friction
        if options.rope == "none":
            model.flex_contype[:] = 0
            model.eq_active0[:] = self.data.eq_active[:] = 0

    def place(self):
        model, data, summary, random = self.model, self.data, self.summary, self.random
        stand(model, data, random)
        ends = (data.body(f"n{node}").xpos for node in (0, LINKS))
        rope = laid_rope(*ends, summary["rope"]["length"], summary["scenario"]["rope"]["diameter"] / 2, random)
        if self.options.rope == "in-front":
            rope[:, 0] = 2 * rope[0, 0] - rope[:, 0]
        turn, shift = Rotation.from_euler("z", random.uniform(-np.pi, np.pi)), [*random.uniform(-5, 5, 2), self.options.sling]
        data.qpos[:3], data.qpos[3:7] = turn.apply(data.qpos[:3]) + shift, turn.as_quat()[[3, 0, 1, 2]]
        data.qpos[-3 * (LINKS - 1) :] = (turn.apply(rope[1:-1]) + shift).flat
        mujoco.mj_forward(model, data)
        return turn

    def feet(self):
        return (self.data.body("left_ankle_roll_link").xpos + self.data.body("right_ankle_roll_link").xpos) / 2

    def measure(self):
        data, normal, count = self.data, self.random.normal, len(self.dofs)
        orientation = Rotation.from_quat(data.sensor("imu_quat").data[[1, 2, 3, 0]]) * self.tilt
        orientation = Rotation.from_rotvec(normal(0, 0.005, 3)) * orientation
        return {
            "t": data.time,
            "gyro": data.sensor("imu_gyro").data + self.bias["gyro"] + normal(0, 0.02, 3),
            "acc": np.clip(self.acc + self.bias["acc"] + normal(0, 0.3, 3), -157, 157),
            "orientation": (Rotation.from_rotvec([0, 0, self.heading + 0.002 * data.time]) * orientation).as_quat(),
            "q": np.round((data.qpos[self.places] + self.bias["q"]) / 0.0003) * 0.0003,
            "qd": data.qvel[self.dofs] + normal(0, 0.1, count),
            "tau": data.actuator_force[self.motors] + normal(0, 0.5, count),
        }

    @property
    def has_fallen(self):
        return bool(self.data.qpos[2] <= 0.4)

    def goes_on(self):
        """Until a little after the controller is done, or has given up."""
        stages, t = self.found["stages"], self.data.time
        end = min(stages.get(stage, np.inf) for stage in ("done", "damped")) + 0.5
        return t < min(end, self.options.skips * self.summary["scenario"]["jump"]["period"] + PATIENCE) and not self.has_fallen

    def tick(self, stage, q, qd, kp, kd, tau):
        model, data, found = self.model, self.data, self.found
        has_begun = any(name != "damp" for name in found["stages"])
        found["stages"].setdefault("damped" if stage == "damp" and has_begun else stage, round(data.time, 3))
        self.load_rope()
        floor, acc = model.geom("floor").id, 0
        for step in range(round(TICK / STEP)):
            data.ctrl[self.motors] = tau + kp * (q - data.qpos[self.places]) + kd * (qd - data.qvel[self.dofs])
            if step == 0:
                found["share"] = max(found["share"], np.abs(data.ctrl / model.actuator_ctrlrange[:, 1]).max())
            if self.options.sling:
                hang(model, data, self.rest)
            if self.pin is not None:
                middle = -3 * (LINKS // 2)
                data.qfrc_applied[middle : middle + 3] = 1000 * (self.pin - data.qpos[middle : middle + 3]) - data.qvel[middle : middle + 3]
            mujoco.mj_step(model, data)
            acc = acc + data.sensor("imu_acc").data * STEP / TICK
            of_robot = (data.contact.geom >= 0) & (data.contact.geom != floor)
            self.is_touched |= stage == "skip" and bool((of_robot.any(1) & (data.contact.flex.max(1, initial=-1) >= 0)).any())
            found["intoItself"] = max(found["intoItself"], -data.contact.dist[of_robot.all(1)].min(initial=0))
        self.acc = acc
        found["fastest"] = max(found["fastest"], np.abs(data.qvel[self.dofs]).max())
        self.judge(stage)
        self.samples.append(self.measure())

    def load_rope(self):
        data, rope = self.data, self.data.flexvert_xpos
        velocity, force = (values[-3 * (LINKS - 1) :].reshape(-1, 3) for values in (data.qvel, data.qfrc_applied))
        if self.options.rope == "none":
            velocity[:] = 0
            return
        tangent = rope[2:] - rope[:-2]
        across = velocity - tangent * ((velocity * tangent).sum(1) / (tangent * tangent).sum(1))[:, None]
        force[:] = -self.drag * np.linalg.norm(across, axis=1)[:, None] * across

    def judge(self, stage):
        """A skip is clean if the rope passes under the feet, and has touched nothing since it last did."""
        data, found, options, feet = self.data, self.found, self.options, self.feet()
        middle = data.flexvert_xpos[LINKS // 2]
        x = (middle - feet) @ self.turn.apply([1, 0, 0])
        if stage == "skip" and self.last_x > 0 >= x and middle[2] < feet[2]:
            found["touches" if self.is_touched else "clean"] += 1
            self.is_touched = False
        self.last_x = x
        found["drift"] = max(found["drift"], np.linalg.norm((feet - self.home)[:2]))
        if found["clean"] < 5:
            return
        if options.snag and self.pin is None and x > 0 and middle[2] < 0.15:
            self.pin, found["snaggedAt"] = middle.copy(), data.time
        self.push_at = self.push_at or data.time + self.random.uniform(0, 0.5)
        if data.time > self.push_at:
            side, self.push_at = self.random.uniform(0, 2 * np.pi), np.inf
            data.qvel[:2] += options.push * np.array([np.cos(side), np.sin(side)])

    def result(self):
        return {**self.found, "touches": self.found["touches"] + self.is_touched, "fell": self.has_fallen}
