/** These runs are read from the plan for a preset that other tests share. Only their skips and rates differ. */
export const PLANS = { plan: 'g1', hopper: 'hopper' };

/** One run of each other kind. The fixtures hold what version 0.1.0 wrote for the same words. */
export const RUNS = {
  model: ['model', 'g1', '--format', 'mcap,npz,mat,mjcf'],
  compare: ['compare', '--arm-length', '0.2,0.6'],
  jump: ['jump', '--set', 'robot.legs=4'],
  simulate: ['simulate', 'g1', '--duration', '2', '--links', '12', '--rate', '20'],
  sweep: ['sweep', '--vary', 'jump.height=0.1,0.2', '--workers', '1'],
  'sweep-plan': ['sweep', 'g1', '--vary', 'rope.handleLength=0.1', '--using', 'plan'],
};
