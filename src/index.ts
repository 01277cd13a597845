import type { Recording } from './plan/body/record.js';

export type { Finding } from './findings/finding.js';
export type { Clearance } from './geometry/scanner.js';
export type { BodyPart, Shape } from './geometry/shapes.js';
export { type HandOptions, parseHands } from './io/capture/hands.js';
export { motionMat } from './io/export/mat.js';
export { ropeXml, sceneXml } from './io/export/mjcf/files.js';
export { lightRopeXml } from './io/export/mjcf/light-rope.js';
export { motionCsv, motionJson } from './io/export/motion-files.js';
export { motionNpz } from './io/export/npz.js';
export { comparisonCsv, jumpCsv, ropeCsv, trajectoryCsv } from './io/export/series.js';
export { sweepCsv, sweepJointsCsv } from './io/export/sweep-files.js';
export { type Flag, parseFlag } from './io/flags.js';
export { parsePlan, planJson } from './io/plan/file.js';
export type { RobotFiles } from './io/robot/files.js';
export { parseRobot } from './io/robot/fit.js';
export { type FileSource, filesInMemory } from './io/robot/source.js';
export type { ScenarioInput } from './io/scenario/input.js';
export { parsePoses } from './io/scenario/poses.js';
export { hopperUrdf, presetNames, ropePresetNames } from './io/scenario/presets.js';
export { createScenario, parseScenario } from './io/scenario/resolve.js';
export { parseKeys, parseQuantity, scenarioKeys, statedKeys } from './io/scenario/typed-keys.js';
export { parseRopeState } from './io/sim-files.js';
export { ellipticE, ellipticK, jacobi } from './math/elliptic.js';
export { ConvergenceError, InputError } from './math/errors.js';
export type { Sampling } from './math/sampling.js';
export type { PointSample, Trajectory, Vector } from './math/trajectory.js';
export { analyseModel, type ModelResult, type ModelSummary } from './model/analysis.js';
export type { MotionSample } from './model/arms.js';
export { type BulgeFit, type FitOptions, fitBulge } from './model/bulge-fit.js';
export { CatenaryRope } from './model/catenary.js';
export type { TimingWindow } from './model/clearance.js';
export { type ArmCase, compareArms } from './model/comparison.js';
export { Cycle, type CycleSample } from './model/cycle.js';
export { EllipticRope } from './model/elliptic-rope.js';
export { type ClearedShares, clearedShares, type JitterOptions, skipEvents } from './model/jump/jitter.js';
export { Jump, type JumpSample } from './model/jump/jump.js';
export { analyseJump, type JumpResult, type JumpSummary } from './model/jump/jump-analysis.js';
export { PosedJump, type PosedJumpOptions, type PosedSample } from './model/jump/posed-jump.js';
export { type Hold, PHASES, type Phase, type Poses } from './model/jump/poses.js';
export {
  advanceTrigger,
  createTrigger,
  type Trigger,
  type TriggerDecision,
  type TriggerEvent,
  type TriggerOptions,
} from './model/jump/trigger.js';
export { largestDifference, type RopeShape, type RopeSize } from './model/rope-shape.js';
export type { Scenario } from './model/scenario.js';
export type { Summary, Verdict } from './model/verdict.js';
export type { Clip } from './motion/clip.js';
export type { Gait } from './motion/gait.js';
export type { JointSample } from './motion/joint-motion.js';
export type { Reference, Segment } from './motion/reference.js';
export { type ArmSweep, sweepArms } from './pipeline/arm-sweep.js';
export { planRobot, type RobotPlan, type RobotPlanOptions } from './pipeline/plan-robot.js';
export type { Miss, SearchReport } from './plan/arms/costs/cost.js';
export type { HandLoop } from './plan/arms/motion/loop.js';
export type { EffortFrame } from './plan/body/efforts.js';
export { planWholeBody } from './plan/body/plan.js';
export { robotBody } from './plan/body/proxy/robot-planning.js';
export { frameTimes, type Recording, recordCycle, recordPlan } from './plan/body/record.js';
export type { RobotSummary, WholeBodyPlan } from './plan/body/result.js';
export { planSkipping } from './plan/plan.js';
export type { PartSummary, Plan, PlanMotion, PlanSummary } from './plan/result.js';
export type { PlanOptions } from './plan/suggest.js';
export type { RobotScenario } from './robot/model.js';
export type { Surface } from './robot/surfaces.js';
export type { Capture } from './sim/capture.js';
export type { HandFunction, HandTable } from './sim/hands.js';
export type { RopeState } from './sim/kernel/chain.js';
export { type SimulationResult, SimulationRun, simulate } from './sim/run.js';
export type { SimulationOptions } from './sim/setup.js';
export type { SimulationFrame, SimulationSummary } from './sim/simulation.js';
export { closedFormValidity, type ValidityPoint } from './sim/validity.js';
export {
  clearanceFigure,
  cycleAnimation,
  heightFigure,
  postureFigure,
  surfaceFigure,
} from './viz/figures/cycle-figures.js';
export { darkFigure, drawFigure, type Plotter, timeControls } from './viz/figures/draw-figure.js';
export type { Figure } from './viz/figures/figure.js';
export { groundFigure, jointFigure } from './viz/figures/joint-figures.js';
export { jitterFigure, jumpAnimation, jumpFigure, poseFigure } from './viz/figures/jump-figures.js';
export { motorFigure } from './viz/figures/motor-figures.js';
export { pipelineFigure } from './viz/figures/pipeline-figure.js';
export { handFigure, pathFigure, planAnimation } from './viz/figures/plan-figures.js';
export { armsFigure, differenceFigure, fitFigure, keyTimesFigure, shapesFigure } from './viz/figures/shape-figures.js';
export { simulationAnimation, simulationFigure, validityFigure } from './viz/figures/sim-figures.js';
export { sweepFigures } from './viz/figures/sweep-figures.js';
export { createPlayer, type LiveFrame, type Player } from './viz/player/player.js';
export { liveScene, type PlayerScene, planScene, rehearsalScene } from './viz/player/scene.js';
export { armSweepTable, armsConclusion, closedFormConclusion } from './viz/reports/arm-sweep-report.js';
export { budgetTable, checkTable } from './viz/reports/check-tables.js';
export { partTable } from './viz/reports/gait-report.js';
export { styleTable } from './viz/reports/jump-report.js';
export { comparisonTable } from './viz/reports/model-report.js';
export { jointTable } from './viz/reports/motor-report.js';
export type { Table } from './viz/reports/report.js';
export * as wording from './viz/reports/wording.js';
export { figureSvg } from './viz/svg/figure-svg.js';

/** A ROS 2 bag. Its libraries load on first use. */
export const motionMcap = async (recording: Recording, robotFile?: string): Promise<Uint8Array> =>
  (await import('./io/export/ros/bag.js')).motionMcap(recording, robotFile);
export { Rehearsal, type RehearsalOptions, rehearse } from './backends/mujoco/rehearsal.js';
export type { RehearsalFrame, RehearsalResult, RehearsalSummary } from './backends/mujoco/result.js';
export { Controller, type ControllerOptions } from './control/controller.js';
export {
  type Abort,
  CONTROL_RATE,
  type ControlStage,
  type ImuReading,
  type Measurement,
  type MotorCommand,
  type OnboardMeasurement,
  type RobotMeasurement,
} from './control/messages.js';
export { estimateFigure, handErrorFigure, torqueFigure, trackingFigure } from './viz/figures/rehearsal-figures.js';
