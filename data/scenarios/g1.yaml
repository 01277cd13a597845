# Unitree G1. Measured with all joints at 0 from g1_29dof_rev_1_0.urdf and its meshes
# (github.com/unitreerobotics/unitree_ros, commit d6f13aa).
version: 1
robot:
  shoulderHeight: 1.081 m
  shoulderWidth: 0.281 m
  armLength: 0.478 m # upper arm 0.185, then halfway between the hand's frame (0.226) and its tip (0.359)
  height: 1.322 m
  mass: 33.34 kg
  footLength: 0.208 m
jump:
  cadence: 120 rpm
  height: 8 cm
