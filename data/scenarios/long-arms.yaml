# The default robot with arms a quarter longer.
version: 1
robot:
  armLength: 75 cm
