# Unitree H1. Measured with all joints at 0 from h1.urdf and its meshes
# (github.com/unitreerobotics/unitree_ros, commit d6f13aa).
version: 1
robot:
  shoulderHeight: 1.475 m
  shoulderWidth: 0.428 m
  armLength: 0.607 m # upper arm 0.333 and forearm 0.274; it has no hands
  height: 1.798 m
  mass: 59.34 kg
  footLength: 0.280 m
jump:
  cadence: 120 rpm
  height: 10 cm
