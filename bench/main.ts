import { cpus } from 'node:os';
import { benchControl } from './control.js';
import { benchArms, benchSize } from './design.js';
import { benchGaitMotors, benchGaits } from './gaits.js';
import { benchMakers, benchStrongMakers } from './makers.js';
import { benchModel } from './model.js';
import { benchPlan, benchSweep } from './plan.js';
import { benchHighestJumps, benchRandomRehearsals, benchRandomRobots } from './random.js';
import { benchEndurance, benchFeedback, benchHarsh, benchSnag } from './rehearse.js';
import { benchPlanSpeed, benchReplay } from './replay.js';
import { benchRobot } from './robot.js';
import { benchSim } from './sim.js';
import { benchStanding, benchUnitree } from './standing.js';

const PARTS: Record<string, (seeds: number[]) => void | Promise<void>> = {
  model: benchModel,
  sim: benchSim,
  plan: benchPlan,
  speed: benchPlanSpeed,
  replay: benchReplay,
  random: benchRandomRobots,
  rehearsed: benchRandomRehearsals,
  highest: benchHighestJumps,
  sweep: benchSweep,
  arms: benchArms,
  size: benchSize,
  robot: benchRobot,
  makers: benchMakers,
  strong: benchStrongMakers,
  control: benchControl,
  endurance: benchEndurance,
  harsh: benchHarsh,
  snag: benchSnag,
  feedback: benchFeedback,
  gaits: benchGaits,
  motors: benchGaitMotors,
  standing: benchStanding,
  unitree: benchUnitree,
};

const words = process.argv.slice(2);
const seeds = words.filter((word) => /^\d+$/.test(word));
const named = words.filter((word) => !seeds.includes(word));
const chosen = named.length > 0 ? named : Object.keys(PARTS);
const unknown = chosen.find((name) => !(name in PARTS));
if (unknown) throw new Error(`There is no benchmark "${unknown}". Choose from: ${Object.keys(PARTS).join(', ')}.`);

console.log(`${cpus()[0].model}, ${cpus().length} cores, Node ${process.version}`);
for (const name of chosen) {
  console.log(`\n${name}`);
  await PARTS[name](seeds.map(Number));
}
