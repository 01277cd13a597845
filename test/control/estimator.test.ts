import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { beforeAll, describe, expect, test } from 'vitest';
import { OnboardSensors } from '../../src/backends/mujoco/sensors/onboard.js';
import { AT } from '../../src/control/estimate/onboard/inertial-filter.js';
import { plannedSensors } from '../../src/control/planned-states.js';
import { Controller, parsePlan, type WholeBodyPlan } from '../../src/index.js';
import { Random } from '../../src/math/random.js';
import { writeRotation, writeTurn } from '../../src/math/rotation.js';
import { rotationOf } from '../../src/math/spatial.js';
import { runRig } from '../support/rig.js';

let plan: WholeBodyPlan;
beforeAll(() => {
  // What the filter learns depends on how the trunk turns, so the motion is a stored one, which the planner cannot move.
  plan = parsePlan(String(gunzipSync(readFileSync('test/fixtures/hopper-plan.json.gz'))));
});

const meanSquare = (values) => values.reduce((sum, value) => sum + value * value, 0) / values.length;

/** The rig's rope is too coarse to skip with, so the robot only jumps. `watch` sees the estimate of the last tick. */
async function jump(own, { noiseSeed = 1, spoil = (sensed, _plant) => sensed, watch = (_) => {}, ...options } = {}) {
  const sensors = new OnboardSensors(
    { robot: own.robot, scenario: own.summary.scenario },
    { noise: 1, seed: noiseSeed },
  );
  const truth = { orientation: new Float64Array(4), gyro: new Float64Array(3), velocity: new Float64Array(3) };
  const tell = (state, { loop }, plant) => {
    if (state.t > 0)
      watch({ t: state.t, truth, bias: sensors.bias, odometry: loop.estimator.odometry, stage: loop.supervisor.stage });
    const sensed = sensors.blank();
    sensors.measure(plant, sensed);
    plant.readImu(truth);
    return spoil(sensed, plant);
  };
  return runRig(own, { until: 9, skips: 5, rope: false, tell, ...options });
}

const velocityError = ({ truth, odometry }) =>
  Math.hypot(...truth.velocity.map((value, x) => odometry.filter.estimate[AT.velocity + x] - value));

test('over jumps in MuJoCo, its errors agree with its own covariance, and it learns the biases', async () => {
  const scores = { velocity: [], tilt: [], accBias: [], gyroBias: [] };
  const left = { accBias: [], gyroBias: [] };
  for (let noiseSeed = 1; noiseSeed <= 6; noiseSeed++) {
    const watch = ({ truth, bias, odometry: { filter }, stage }) => {
      const [turn, rotation] = [new Float64Array(3), new Float64Array(9)];
      writeRotation(truth.orientation, 0, rotation);
      writeTurn(filter.rotation, 0, rotation, 0, turn, 0);
      const off = (at, values) => [...values].map((value, x) => filter.estimate[at + x] - value);
      const errors = {
        velocity: off(AT.velocity, truth.velocity),
        tilt: [turn[0], turn[1]],
        accBias: off(AT.accBias, bias.acc),
        gyroBias: off(AT.gyroBias, bias.gyro),
      };
      for (const [name, values] of Object.entries(errors)) {
        const deviation = (x) =>
          Math.sqrt(filter.kalman.covariance[((AT[name] ?? AT.turn) + x) * (filter.kalman.size + 1)]);
        scores[name].push(...values.map((value, x) => value / deviation(x)));
        if (stage === 'stop') left[name]?.push(...values);
      }
    };
    expect((await jump(plan, { noiseSeed, watch })).last).toMatchObject({ stage: 'done', skips: 5, abort: undefined });
  }
  // Each would be 1 for an exact filter. A bias is nearly one draw a run, so 18 of them leave this much to chance.
  for (const [name, values] of Object.entries(scores)) {
    expect(meanSquare(values), name).toBeGreaterThan(0.35);
    expect(meanSquare(values), name).toBeLessThan(2.1);
  }
  expect(Math.sqrt(meanSquare(left.accBias))).toBeLessThan(0.1 / 2);
  expect(Math.sqrt(meanSquare(left.gyroBias))).toBeLessThan(0.003 / 2);
});

test('an IMU that is askew on a thigh does as well, even with no measured torques', async () => {
  const imu = { link: plan.robot.legs[0].path[2], offset: [0.05, 0.03, -0.1], rotation: rotationOf([2.5, -0.7, 1]) };
  const robot = { ...plan.robot, imu };
  const errors = [];
  const { last } = await jump(
    { ...plan, robot, reference: { ...plan.reference, robot }, replay: plan.replay },
    {
      spoil: (sensed) => ({ ...sensed, tau: undefined }),
      watch: (seen) => errors.push(velocityError(seen)),
    },
  );
  expect(last).toMatchObject({ stage: 'done', skips: 5, abort: undefined });
  expect(Math.sqrt(meanSquare(errors))).toBeLessThan(0.04);
});

test('in ten jumps it learns over half of the lag of a gyro that is a tick late', async () => {
  let last = {};
  const aTickLate = (sensed) => {
    const now = { gyro: sensed.imu.gyro.slice(), orientation: sensed.imu.orientation.slice() };
    Object.assign(sensed.imu, last);
    last = now;
    return sensed;
  };
  const lagWith = async (spoil) => {
    let lag = 0;
    const watch = ({ odometry }) => (lag = odometry.filter.estimate[AT.lags + 1]);
    await jump(plan, { skips: 10, until: 12, spoil, watch });
    return lag;
  };
  const learnt = ((await lagWith(aTickLate)) - (await lagWith(undefined))) / 0.002;
  expect(learnt).toBeGreaterThan(0.5);
  expect(learnt).toBeLessThan(1.2);
});

test('after a jolt that the accelerometer misses, the feet put the velocity right', async () => {
  const errors = [];
  const spoil = (sensed) => {
    if (Math.abs(sensed.t - 0.8) < 1e-6) sensed.imu.acc[0] += 0.3 / 0.002;
    return sensed;
  };
  const { last } = await jump(plan, { spoil, watch: (seen) => seen.t > 0.8 && errors.push(velocityError(seen)) });
  expect(errors[1]).toBeGreaterThan(0.05);
  expect(errors[50]).toBeLessThan(0.03);
  expect(last).toMatchObject({ stage: 'done', skips: 5, abort: undefined });
});

test('it finds within 20 ms that it hangs in a sling, and damps', async () => {
  expect((await jump(plan, { sling: 0.2, until: 0.02 })).last).toMatchObject({ stage: 'damp', abort: 'unsupported' });
});

describe('on a robot that stands still', () => {
  const standing = () => plannedSensors(plan.reference).next().value;
  const withImu = (state, changes) => ({ ...state, imu: { ...state.imu, ...changes } });

  test('a foot that slips by 3 cm does not take the estimate with it', () => {
    const [state, controller] = [standing(), new Controller(plan, { wait: true })];
    const { odometry } = controller.loop.estimator;
    const hip = controller.jointNames.indexOf('left_hip_roll');
    // With the first command's torques throughout, both feet bear the robot.
    const tau = [...controller.step(state).tau];
    const places = [];
    for (let tick = 1; tick < 600; tick++) {
      const speed = tick >= 400 && tick < 450 ? 0.5 : 0;
      state.q[hip] += speed / 500;
      controller.step({ ...state, t: tick / 500, qd: state.qd.with(hip, speed), tau });
      places.push([
        odometry.filter.estimate[AT.position + 1],
        odometry.soles[0].reach[1],
        odometry.contacts[0].isPlanted,
      ]);
    }
    const [before, after] = [places[390], places.at(-1)];
    expect(after[1] - before[1]).toBeGreaterThan(0.025);
    expect(places.every(([, , isPlanted]) => isPlanted)).toBe(true);
    expect(Math.abs(after[0] - before[0])).toBeLessThan(0.002);
  });

  test('encoders that repeat themselves are no fault, and a robot that hangs for long stays where it is', () => {
    const [state, controller, random] = [standing(), new Controller(plan), new Random(1)];
    const [tau, acc] = [state.q.map(() => 0), [0.2, -0.1, 9.7]];
    controller.damp();
    for (let tick = 0; tick < 5000; tick++) {
      const sensed = { ...withImu(state, { acc }), t: tick / 500, tau, qd: state.q.map(() => 0.1 * random.normal()) };
      expect(controller.step(sensed).fallback).toBeUndefined();
    }
    const { q } = controller.loop.estimator.robot;
    expect(Math.hypot(q[0], q[1], q[2] - plan.joints.sample(0).positions[2])).toBeLessThan(0.1);
  });

  test.each([
    [[1, 0, 0, 0], /w first. imu.orientation takes/],
    [[0, 1, 0, 0], /mounted as it is: see robot.imu/],
  ])('an orientation of %j is refused, with its likely cause', (orientation, cause) => {
    expect(() => new Controller(plan).step(withImu(standing(), { orientation }))).toThrow(cause);
  });

  test.each([
    ['in gravities', [0, 0, 1]],
    ['with its sign wrong', [0, 0, -9.81]],
  ])('with an accelerometer %s, it never begins to jump', (_, acc) => {
    const [state, controller, stages] = [withImu(standing(), { acc }), new Controller(plan), new Set()];
    const aborts = Array.from({ length: 1000 }, (_, tick) => {
      const { stage, abort } = controller.step({ ...state, t: tick / 500 });
      stages.add(stage);
      return abort;
    });
    expect([stages.has('start'), aborts.find(Boolean)]).toEqual([false, 'bad state']);
  });
});
