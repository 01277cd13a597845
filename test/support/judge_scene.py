"""A native MuJoCo scene of a robot and its rope, built from the URDF and not from our scene.xml.

The plan says only which links are the limbs. A G1 has its maker's motors and soles, and any other robot the plan's.
"""

import re
import xml.etree.ElementTree as ET

import mujoco
import numpy as np
from flex_rope import compile_with_rope
from replay_plan import LINKS

MOTOR_KEYS = ("armature", "drivingTorque", "brakingTorque", "fullTorqueSpeed", "noLoadSpeed", "friction", "damping")
G1_MOTORS = {
    "knee|hip_roll": (0.0251, 111, 131, 14.5, 22.7, 2.4, 0.24),
    "hip|waist_yaw": (0.01018, 71, 83.3, 22.63, 35.52, 1.6, 0.16),
    "ankle|waist": (0.00722, 50, 50, 30.86, 40.13, 0.6, 0.06),
    "wrist_(pitch|yaw)": (0.00425, 4.8, 8.6, 15.3, 24.76, 0.6, 0.06),
    "": (0.00361, 24.8, 31.9, 30.86, 40.13, 0.6, 0.06),
}
G1_SOLE = (0.208, 0.076, 0.038, 0, -0.035)
# As shares of the robot's height.
RADII = {"shank": 0.031, "thigh": 0.04, "trunk": 0.078, "head": 0.056, "upper arm": 0.022, "forearm": 0.02}
FOOT_THICKNESS = 0.026
# From the grip: the fist, which holds the rope and so is no obstacle.
FIST = 0.075


def is_g1(robot):
    return robot["name"].lower().startswith("g1")


def motors_of(robot, names):
    """A row for each of MOTOR_KEYS."""
    if is_g1(robot):
        return np.array([next(row for key, row in G1_MOTORS.items() if re.search(key, name)) for name in names]).T
    return np.array([[motor[key] for motor in robot["motors"]] for key in MOTOR_KEYS], dtype=float)


def bare_spec(urdf):
    """Masses and joints alone."""
    tree = ET.parse(urdf).getroot()
    for parent in (tree, *tree.findall("link")):
        for child in [child for child in parent if child.tag in ("visual", "collision", "mujoco", "material")]:
            parent.remove(child)
    ET.SubElement(ET.SubElement(tree, "mujoco"), "compiler", fusestatic="false", balanceinertia="true")
    return mujoco.MjSpec.from_string(ET.tostring(tree, encoding="unicode"))


def add_limbs(spec, robot, options):
    """Capsules between the joints, with every joint at 0, and a box for each foot."""
    zero = mujoco.MjData(spec.compile())
    mujoco.mj_kinematics(zero.model, zero)
    links, height = robot["links"], robot["dimensions"]["height"]

    def frame(link):
        body = zero.body(links[link]["name"])
        return body.xpos.copy(), body.xmat.reshape(3, 3).copy()

    def place(link, offset=(0, 0, 0)):
        origin, turn = frame(link)
        return origin + turn @ offset

    def add(link, name, **fields):
        spec.body(links[link]["name"]).add_geom(name=name, density=0, conaffinity=1, priority=2, **fields)

    def capsule(side, part, link, *ends):
        origin, turn = frame(link)
        fromto = np.concatenate([turn.T @ (end - origin) for end in ends])
        size = [options.limbs * RADII[part] * height, 0, 0]
        shape = {"type": mujoco.mjtGeom.mjGEOM_CAPSULE, "size": size, "fromto": fromto}
        add(link, f"{side} {part}".strip(), contype=0, condim=1, solref=[0.004, 1], **shape)

    for side, leg, arm in zip(("left", "right"), robot["legs"], robot["arms"]):
        foot, knee, grip = leg["sole"]["link"], place(leg["knee"]), place(**arm["grip"])
        turn = frame(foot)[1]
        planned = leg["sole"]["offset"] + turn.T @ [(leg["heel"] + leg["toe"]) / 2, 0, 0]
        length, width, *middle = G1_SOLE if is_g1(robot) else (leg["toe"] - leg["heel"], 2 * leg["halfWidth"], *planned)
        half = np.array([*np.multiply(options.sole_size, (length, width)), FOOT_THICKNESS * height]) / 2
        quat = np.empty(4)
        mujoco.mju_mat2Quat(quat, turn.T.flatten())
        box = {"type": mujoco.mjtGeom.mjGEOM_BOX, "size": half, "quat": quat}
        box["pos"] = middle + turn.T @ [options.sole_offset, 0, half[2]]
        add(foot, f"{side} foot", contype=2, friction=[options.friction, 0, 0], solref=[options.floor, 1], **box)
        capsule(side, "shank", leg["knee"], knee, place(foot, middle) - [planned[0], 0, -2 * RADII["shank"] * height])
        hip = [place(leg["driven"][1])[0], knee[1], place(leg["driven"][1])[2]]
        capsule(side, "thigh", links[leg["knee"]]["parent"], knee, hip)
        elbow = place(arm["elbow"])
        capsule(side, "upper arm", links[arm["elbow"]]["parent"], place(arm["shoulder"]), elbow)
        wrist = grip + FIST * height * (elbow - grip) / np.linalg.norm(elbow - grip)
        capsule(side, "forearm", arm["elbow"], elbow, wrist)
    chest = links[robot["arms"][0]["path"][0]]["parent"]
    x, _, neck = place(robot["arms"][0]["shoulder"])
    trunk, head = (RADII[part] * height for part in ("trunk", "head"))
    capsule("", "trunk", chest, [x, 0, hip[2] + trunk], [x, 0, neck - trunk / 2])
    capsule("", "head", chest, [x, 0, neck + head], [x, 0, height - robot["rootHeight"] - head])


def build(urdf, robot, summary, names, options, random):
    """The robot's joints come first in qpos, and then the rope's inner nodes, each at its place in the world."""
    rope, world = (summary["scenario"][key] for key in ("rope", "world"))
    link = summary["rope"]["length"] / LINKS
    spec = bare_spec(urdf)
    for body in spec.bodies:
        factor = 1 + random.uniform(-options.masses, options.masses)
        body.mass, body.inertia, body.fullinertia = factor * body.mass, factor * body.inertia, factor * body.fullinertia
    add_limbs(spec, robot, options)
    spec.body(robot["links"][0]["name"]).add_freejoint()
    for name, (armature, *_, friction, damping) in zip(names, motors_of(robot, names).T):
        joint = spec.joint(name)
        joint.armature, joint.frictionloss, joint.actfrclimited = armature, friction, 0
        joint.damping = damping * (np.arange(np.size(joint.damping)) == 0) if np.ndim(joint.damping) else damping
        joint.solref_limit = [0.004, 1]
        spec.add_actuator(
            target=name,
            trntype=mujoco.mjtTrn.mjTRN_JOINT,
            biastype=mujoco.mjtBias.mjBIAS_AFFINE,
            forcelimited=1,
            forcerange=[-1, 1],
        )
    mass = options.rope_mass * rope["massPerLength"] * link
    # Once a body has been added, MuJoCo finds the wrong one by its name.
    hands = [spec.body(robot["links"][arm["hand"]["link"]]["name"]) for arm in robot["arms"]]
    for node, arm, hand in zip((LINKS, 0), robot["arms"], hands):
        point = {"explicitinertial": True, "ipos": [0, 0, 0], "inertia": [1e-9] * 3}
        hand.add_body(name=f"n{node}", pos=arm["hand"]["offset"], mass=mass / 2, **point)
        if rope["handleMass"] > 0:
            middle = np.add(arm["hand"]["offset"], arm["grip"]["offset"]) / 2
            hand.add_body(pos=middle, mass=rope["handleMass"], **point)
    spec.compile()

    return compile_with_rope(
        ET.fromstring(spec.to_xml()),
        link=link,
        mass=mass,
        diameter=rope["diameter"],
        floor=f'size="9 9 1" contype="0" friction="{world["floorFriction"]}" solref="{options.floor} 1"',
        contact='contype="1"',
        option=f'gravity="0 0 {-world["gravity"]}"',
    )
