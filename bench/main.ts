import { cpus } from 'node:os';
import { benchModel } from './model.js';
import { benchPlan, benchRandomRobots, benchSweep } from './plan.js';
import { benchRobot } from './robot.js';
import { benchSim } from './sim.js';

const PARTS: Record<string, () => void | Promise<void>> = {
  model: benchModel,
  sim: benchSim,
  plan: benchPlan,
  random: benchRandomRobots,
  sweep: benchSweep,
  robot: benchRobot,
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
const unknown = chosen.find((name) => !(name in PARTS));
if (unknown) throw new Error(`There is no benchmark "${unknown}". Choose from: ${Object.keys(PARTS).join(', ')}.`);

console.log(`${cpus()[0].model}, ${cpus().length} cores, Node ${process.version}`);
for (const name of chosen) {
  console.log(`\n${name}`);
  await PARTS[name]();
}
