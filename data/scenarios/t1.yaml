# Booster T1. Measured with all joints at 0 from T1_23dof.urdf and its meshes
# (github.com/BoosterRobotics/booster_assets, commit 486da0f).
version: 1
robot:
  shoulderHeight: 0.906 m
  shoulderWidth: 0.306 m
  armLength: 0.454 m # upper arm 0.208 and forearm 0.246; it has no hands
  height: 1.181 m
  mass: 31.73 kg
  footLength: 0.225 m
  links: # for its URDF: the tips of the forearms, which only the meshes show
    leftGrip: [0, 0.246, 0]
    rightGrip: [0, -0.246, 0]
jump:
  cadence: 120 rpm
  height: 9 cm
