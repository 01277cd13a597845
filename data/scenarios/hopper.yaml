# The humanoid that ships with skiprope. The command measures these dimensions afresh from its URDF.
version: 1
robot:
  urdf: ../robots/hopper.urdf
  shoulderHeight: 1.18 m
  shoulderWidth: 0.32 m
  armLength: 0.58 m
  height: 1.44 m
  mass: 32.3 kg
  footLength: 0.21 m
  stanceWidth: 0.17 m
jump:
  cadence: 120 rpm
  height: 9 cm
