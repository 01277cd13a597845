"""The rope of the judges' native MuJoCo scenes."""

import xml.etree.ElementTree as ET

import mujoco
import numpy as np
from replay_plan import LINKS, words

STEP = 0.0005


def node_inertial(mass):
    return f'<inertial pos="0 0 0" mass="{mass}" diaginertia="1e-9 1e-9 1e-9"/>'


def compile_with_rope(scene, *, link, mass, diameter, floor, contact, option=""):
    """The scene has the end nodes, n0 and the last, in its hands. `floor`, `contact` and `option` are attributes."""
    slides = "".join(f'<joint type="slide" axis="{words(axis)}"/>' for axis in np.eye(3))
    nodes = "".join(f'<body name="n{n}" pos="0 0 {n * link}">{slides}{node_inertial(mass)}</body>' for n in range(1, LINKS))
    scene.extend(
        ET.fromstring(f"""<mujoco>
          <option timestep="{STEP}" cone="elliptic" jacobian="sparse" {option}/>
          <worldbody><geom type="plane" priority="1" conaffinity="3" {floor}/>{nodes}</worldbody>
          <deformable>
            <flex name="rope" dim="1" radius="{diameter / 2}" body="{words(f"n{n}" for n in range(LINKS + 1))}"
              element="{words(f"{n} {n + 1}" for n in range(LINKS))}">
              <contact selfcollide="none" conaffinity="0" {contact}/>
            </flex>
          </deformable>
          <equality><flex flex="rope" solref="{2 * STEP} 1" solimp="0.9999 0.9999 0.001"/></equality>
        </mujoco>""")
    )
    model = mujoco.MjModel.from_xml_string(ET.tostring(scene, encoding="unicode"))
    model.flexedge_length0[:] = link
    model.body_pos[model.body("n1").id :] = 0
    return model
