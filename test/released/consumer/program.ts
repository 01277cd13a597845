// A user's program. It must go on compiling and running as it is: add to it, but change nothing.
import * as lib from 'skiprope';
import { has } from './has.js';

const keys: Record<string, unknown> = { 'jump.height': '20 cm' };
const frozenKeys: Readonly<Record<string, unknown>> = keys;
const input: lib.ScenarioInput = keys;
const scenario: lib.Scenario = lib.createScenario('default', { 'jump.height': '20 cm' });
const key: string = 'robot.armLength';
const either = (base: string | lib.ScenarioInput, changes?: lib.ScenarioInput) => lib.createScenario(base, changes);
has<lib.Scenario>(
  lib.createScenario(),
  lib.createScenario(keys),
  lib.createScenario('g1', frozenKeys),
  lib.createScenario(input, input),
  either(scenario, scenario),
  lib.createScenario(scenario, { [key]: 0.7 }),
  lib.createScenario({ ...scenario, jump: { ...scenario.jump, height: 0.1 } }),
  lib.createScenario({ jump: { cadence: '2 Hz', height: 0.1 }, rope: { length: 2.3 } }),
  lib.parseScenario('jump: { height: 0.1 }', keys),
);
const { robot, jump, rope, world } = scenario;
has<number>(scenario.version, robot.shoulderHeight, robot.shoulderWidth, robot.armLength, robot.height, robot.mass);
has<number>(robot.footLength, robot.stanceWidth, robot.legs, robot.maxHandSpeed, robot.maxHandAcceleration);
has<number>(jump.height, jump.period, jump.turns, jump.distance, jump.maxDip, jump.style.fallMultiplier ?? 1);
has<number>(rope.floorGap, rope.massPerLength, rope.diameter, rope.dragCoefficient, rope.handleLength);
has<number>(world.gravity, world.airDensity, world.floorFriction);
has<string>(jump.stance, rope.shape, ...lib.presetNames, ...lib.ropePresetNames, lib.hopperUrdf);
has<Error>(new lib.InputError('a'), new lib.ConvergenceError('b'));
const hopper: lib.RobotScenario = lib.parseRobot(lib.hopperUrdf, 'hopper', keys);
has<object>(hopper.robot, hopper.scenario, lib.parseRobot(lib.hopperUrdf));

const model: lib.ModelResult = lib.analyseModel(scenario);
const cycle: lib.Cycle = model.cycle;
const summary: lib.ModelSummary = model.summary;
const timing: lib.TimingWindow = summary.timingWindow;
has<lib.Summary>(summary);
has<lib.Verdict>(summary.verdict, 'ok', 'fails');
has<lib.Clearance>(summary.clearance, ...summary.clearance.byPart);
has<number>(summary.rope.length, summary.clearance.minimum, summary.clearance.t, timing.early, timing.late);
has<number>(summary.rope.tension.hand, summary.keyTimes.apex.bulge, summary.fit.slope, summary.handDistance.to);
const sample: lib.CycleSample = cycle.createSample();
cycle.sample(0.1, sample);
cycle.fill(sample);
has<lib.Trajectory<lib.MotionSample>>(cycle, new lib.Cycle(scenario));
has<lib.PointSample>(sample.left, sample.right);
has<lib.Vector>(sample.left.position, sample.left.velocity, sample.left.acceleration, cycle.ropePoint(0, 0.5));
has<number>(sample.t, sample.bulge, sample.armAngle, sample.handDistance, sample.ropeAngle, sample.left.velocity.y);
has<number>(cycle.jump.apexTime, cycle.ropeNodes(0)[0]);
const cases: lib.ArmCase[] = lib.compareArms(scenario, [0.6]);
has<number>(cases[0].armLength);

const size: lib.RopeSize = { handDistance: 1, length: 3 };
const elliptic = new lib.EllipticRope(size);
const catenary: lib.RopeShape = new lib.CatenaryRope(size);
const fit: lib.BulgeFit = lib.fitBulge(3, { from: 0.5, to: 1.5 });
has<number>(catenary.bulge, catenary.radiusAt(0), catenary.profile(new Float64Array(5))[2], elliptic.m);
has<number>(elliptic.tensionAt(0, { massPerLength: 0.02, angularSpeed: 6 }));
has<number>(lib.largestDifference(catenary, elliptic).difference);
has<number>(fit.slope, fit.intercept, fit.samples[0].bulge, fit.validRange.from);
has<number>(lib.jacobi(1, 0.5).sn, lib.ellipticK(0.5), lib.ellipticE(0.5));

const poses: lib.Poses = lib.parsePoses('phases: { apex: { legDegrees: 40 } }');
const [from, hold]: [lib.Phase, lib.Hold] = [lib.PHASES[0], 'apex'];
const posing: lib.PosedJumpOptions = { from, hold, poses };
const jumped: lib.JumpResult = lib.analyseJump(scenario, posing);
const body: lib.JumpSample = new lib.Jump(scenario).sample(0.1);
const posed: lib.PosedSample = new lib.PosedJump(scenario, posing).sample(0.1);
has<lib.JumpSummary>(jumped.summary);
has<number>(body.x, body.z, body.vz, body.az, body.soleX, body.soleZ, poses.phases.apex.legDegrees);
has<number>(posed.armSwing.value, posed.armLift.rate, posed.legs[0].acceleration);
has<string | boolean>(body.phase, body.contact);
const triggering: lib.TriggerOptions = { buffer: 0.08, grace: 0.08, timingWindow: timing };
const trigger: lib.Trigger = lib.createTrigger(triggering);
const events: lib.TriggerEvent[] = [...lib.skipEvents(1, timing), { type: 'request', t: 1 }];
const step = lib.advanceTrigger(trigger, 2, events);
const decision: lib.TriggerDecision = step.decisions[0];
has<string | number | lib.Trigger>(decision.action, decision.reason, decision.t, step.trigger);
const jitter: lib.JitterOptions = { jitter: 0.02, seed: 1 };
const shares: lib.ClearedShares = lib.clearedShares(timing, jitter);
has<number>(shares.withTrigger, shares.strict, shares.unfiltered);

const sampling: lib.Sampling = { duration: 0.2, rate: 50 };
const textOf = (chunks: Iterable<string>): string => [...chunks].join('');
const table: lib.HandTable = lib.parseHands(textOf(lib.trajectoryCsv(cycle, sampling)));
const start: lib.RopeState = lib.parseRopeState(textOf(lib.ropeCsv(cycle, sampling)));
has<string>(textOf(lib.jumpCsv(jumped.motion, sampling)), textOf(lib.comparisonCsv(cases)));
const recording: lib.Recording = lib.recordCycle(cycle, 0.2, 50);
has<string>(lib.sceneXml(recording));
has<Uint8Array>(lib.motionNpz(recording), lib.motionMat(recording), await lib.motionMcap(recording));

const hands: lib.HandFunction = () => ({ left: { x: 0, y: 0.4, z: 1 }, right: { x: 0, y: -0.4, z: 1 } });
const options: lib.SimulationOptions = { hands, start: 'hanging', duration: 0.2, links: 12, floor: true, body: false };
const simulated: lib.SimulationResult = lib.simulate(scenario, options);
const run = new lib.SimulationRun(scenario, { hands: table, start });
const [frame]: lib.SimulationFrame[] = [...run.frames([0.1]), ...simulated.frames];
const outcome: lib.SimulationSummary = run.result().summary;
has<number>(frame.t, frame.positions[0], frame.velocities[0], frame.tensions[0], frame.forces.left.x);
has<number>(outcome.turns, outcome.floorStrikes, outcome.leastTension, outcome.slack.seconds, outcome.steps);
has<number>(outcome.hands.left.peakForce, outcome.longestStep, outcome.computeSeconds);
has<boolean | object>(outcome.lock.locked, outcome.diverged, outcome.stalls, outcome.trips, outcome.energy);

const figures: lib.Figure[] = [
  ...[lib.postureFigure, lib.heightFigure, lib.clearanceFigure, lib.surfaceFigure, lib.cycleAnimation].map((of) =>
    of(cycle),
  ),
  ...[lib.jumpFigure, lib.poseFigure, lib.jumpAnimation].map((of) => of(jumped.motion, 1)),
  lib.keyTimesFigure(model),
  lib.shapesFigure(size),
  lib.differenceFigure(size),
  lib.fitFigure(fit),
  lib.fitFigure(model.summary.fit),
  lib.armsFigure(cases),
  lib.jitterFigure(timing, jitter),
  lib.simulationAnimation(simulated),
  lib.simulationFigure(simulated),
  lib.pipelineFigure(),
];
for (const { data, layout } of figures) has<object>(data, layout);
const tables: lib.Table[] = [lib.comparisonTable(cases), lib.styleTable(jumped.summary.styles)];
for (const { columns, rows } of tables) has<string[]>(columns, ...rows);
console.log('done');
