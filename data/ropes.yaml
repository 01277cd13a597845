# Typical estimates for each kind of rope, not measurements. Weigh and measure your own.
speed: # coated steel wire
  massPerLength: 15 g/m
  diameter: 2.5 mm
pvc: # solid plastic cord
  massPerLength: 25 g/m
  diameter: 5 mm
beaded: # plastic beads on a string
  massPerLength: 45 g/m
  diameter: 9 mm
heavy: # weighted training rope
  massPerLength: 160 g/m
  diameter: 11 mm
