import { setUpSimulation } from '../../src/sim/setup.js';
import { Simulation } from '../../src/sim/simulation.js';

/** A simulation without the frames that a `SimulationRun` takes for its verdict. */
export function bareSimulation(scenario, options) {
  const { rig, start } = setUpSimulation(scenario, options);
  return new Simulation(rig, start);
}
