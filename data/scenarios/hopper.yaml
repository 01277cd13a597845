# The humanoid that ships with skiprope. Its dimensions come from its URDF.
version: 1
robot:
  urdf: ../robots/hopper.urdf
jump:
  cadence: 120 rpm
  height: 9 cm
