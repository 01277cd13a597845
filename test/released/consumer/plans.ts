// Compiled but not run, since plans are slow. Add to it, but change nothing.
import * as lib from 'skiprope';
import { has } from './has.js';

const scenario = lib.createScenario('g1');
const options: lib.PlanOptions = {
  skips: 2,
  suggest: false,
  onProgress: (stage: string, share: number) => has<unknown>(stage, share),
};
const plan: lib.Plan = lib.planSkipping(scenario, options);
const summary: lib.PlanSummary = plan.summary;
const { hands, times, loop } = summary;
has<lib.Trajectory<lib.MotionSample>>(plan.motion);
has<lib.SimulationFrame[]>(plan.frames);
has<number>(plan.motion.duration, plan.motion.sample(1).ropeAngle, summary.rope.length, summary.clearance.minimum);
has<number>(summary.timingWindow.early, summary.leastTension, summary.finalRopeSpeed, ...summary.passTimes);
has<number>(hands.peakForce, hands.peakPower, hands.meanPower, hands.peakSpeed, hands.peakAcceleration);
has<number>(times.takeoff, times.steadyFrom, times.landing, times.end, summary.suggestion?.clearance ?? 0);
has<object>(loop, summary.checks[0]);
has<lib.Figure>(lib.planAnimation(plan), lib.pathFigure(plan), lib.handFigure(plan));
has<lib.Table>(lib.checkTable(summary));

const { robot, scenario: measured } = lib.parseRobot(lib.hopperUrdf, 'hopper', { 'jump.height': '8 cm' });
const whole: lib.WholeBodyPlan = lib.planWholeBody({ robot, scenario: measured }, options);
const joints: lib.JointSample = whole.joints.sample(1, whole.joints.createSample());
const effort: lib.EffortFrame = whole.effortAt(1);
const found: lib.RobotSummary = whole.summary.robot;
has<lib.Plan>(whole);
has<lib.Trajectory<lib.JointSample>>(whole.joints);
has<Float64Array>(joints.positions, joints.velocities, joints.accelerations, effort.positions, effort.efforts);
has<number>(
  effort.t,
  effort.groundForce[2],
  effort.centreOfPressure,
  effort.residualForce[0],
  effort.residualMoment[1],
);
has<boolean>(effort.contact, found.clearsRope);
has<number>(found.soleHeight, found.peakGroundForce.value, found.frictionNeeded.value, found.centreOfPressure.from);
has<number>(found.residualForce.value, found.residualMoment.value);
has<string>(...found.assumptions, ...Object.values(found.limbs).map(({ link }) => link));
for (const { name, range, effort, velocity } of found.joints) {
  has<string>(name, effort.limit.source);
  has<number>(range.from, range.to, effort.value, velocity.value, velocity.limit.value ?? 0);
}
has<lib.Figure>(lib.jointFigure(whole, 0), lib.groundFigure(whole));
has<lib.Table>(lib.jointTable(found.joints));

const recording: lib.Recording = lib.recordPlan(whole, 50);
has<string>(lib.motionCsv(recording), lib.motionJson(recording), lib.sceneXml(lib.recordPlan(plan)));

const points: lib.ValidityPoint[] = lib.closedFormValidity(scenario);
has<number>(points[0].cadence, points[0].error);
has<lib.Figure>(lib.validityFigure(points));
