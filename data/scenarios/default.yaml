# A humanoid of adult size. These are the values that any scenario starts from.
version: 1
robot:
  shoulderHeight: 1.35 m
  shoulderWidth: 40 cm
  armLength: 60 cm
jump:
  height: 20 cm
  period: 1 s
rope:
  length: auto
