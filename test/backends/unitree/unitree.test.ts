import { readdirSync } from 'node:fs';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { configurationFor } from '../../../src/backends/unitree/cyclone.js';
import {
  crcOf,
  IMU_STATE,
  KEYS,
  LOW_COMMAND,
  LOW_STATE,
  MOTOR_COMMAND,
  MOTOR_STATE,
} from '../../../src/backends/unitree/messages.js';
import { RobotClock } from '../../../src/backends/unitree/robot-clock.js';
import { misfitOf, wiringOf } from '../../../src/backends/unitree/robots.js';
import { Session } from '../../../src/backends/unitree/session.js';
import { NO_LOG } from '../../../src/cli/log-file.js';
import { plannedSensors } from '../../../src/control/planned-states.js';
import { parsePlan, parseRobot, type WholeBodyPlan } from '../../../src/index.js';
import { LoggedController } from '../../../src/io/log/logged-controller.js';
import { workspace } from '../../support/cli.js';
import { lacksMockRobot, runMockRobot } from '../../support/mock-robot.js';
import { describeWithMakers, FOLDER, MAKERS, read } from '../../support/robots.js';
import { STORED_PLAN } from '../../support/stored-plan.js';

test("the messages have the sizes of Unitree's structs, and an empty command has its CRC", () => {
  expect([LOW_COMMAND.size, LOW_STATE.size]).toEqual([1004, 2092]);
  expect(crcOf(new DataView(new ArrayBuffer(1004))) >>> 0).toBe(0xfe172f9f);
});

test("on loopback nothing is multicast, and an interface's name stays text", () => {
  expect(configurationFor('lo')).toMatch(/name="lo".*<AllowMulticast>false<.*<Peer address="127.0.0.1"\/><\/Peers>/);
  expect(configurationFor('a"<b')).toContain('name="a&quot;&lt;b"');
});

test("a robot that is not Unitree's is refused", () => {
  expect(() => wiringOf(parsePlan(STORED_PLAN))).toThrow(/not those of a Unitree G1, R1 or H1-2/);
});

describeWithMakers('Unitree', () => {
  const space = workspace();
  let plan: WholeBodyPlan;
  beforeAll(() => {
    space.run('plan', 'g1', '--robot', MAKERS.g1InMujoco, '--no-rehearse', '--no-report', '--out', 'plan');
    plan = parsePlan(space.text('plan/plan.json'));
  });

  test.each([
    [
      MAKERS.g1,
      { left_knee_joint: 3, waist_pitch_joint: 14, right_wrist_yaw_joint: 28 },
      [2, 5, 11, 13, 15],
      [0, 4, 6, 10, 99],
    ],
    [
      MAKERS.g1With23,
      { waist_yaw_joint: 12, left_wrist_roll_joint: 19, right_shoulder_pitch_joint: 22 },
      [4, 10],
      [5, 16],
    ],
    [
      `${FOLDER}/r1/R1.urdf`,
      { waist_roll_joint: 12, waist_yaw_joint: 13, right_wrist_roll_joint: 26, head_yaw_joint: 30 },
      [1],
      [4, 5],
    ],
    [
      `${FOLDER}/h1_2/h1_2.urdf`,
      { left_hip_yaw_joint: 0, right_hip_roll_joint: 8, right_wrist_yaw_joint: 26, L_index_proximal_joint: -1 },
      [6],
      [5, 10],
    ],
  ])('%s has its slots by name, and fits only its own machines', (path, slots, fitting, others) => {
    const { robot, scenario } = parseRobot(read(path));
    const own = { robot, summary: { scenario, robot: { joints: [] } } };
    const wiring = wiringOf(own);
    expect(Object.fromEntries(robot.tree.joints.map(({ name }, i) => [name, wiring.slots[i]]))).toMatchObject(slots);
    expect([...fitting, ...others].filter((machine) => !misfitOf(own, wiring, machine))).toEqual(fitting);
  });

  test('a G1 whose hips are too slow for the plan is refused', () => {
    const joints = [{ name: 'left_hip_pitch_joint', effort: { value: 50 }, velocity: { value: 25 } }];
    const misfit = (machine) => misfitOf({ summary: { robot: { joints } } }, wiringOf(plan), machine);
    expect([misfit(5), misfit(15)]).toEqual([
      undefined,
      expect.stringMatching(/20 rad\/s, but the plan needs 50 and 25/),
    ]);
  });

  describe('a session, on a robot that follows its plan', () => {
    function connect() {
      const [wiring, sensed, sent, changes] = [wiringOf(plan), plannedSensors(plan.reference), [], []];
      const states = { messages: [], ages: [], wait() {}, take: () => states.messages.length };
      const outbox = { send: (bytes) => sent.push(new DataView(bytes.slice().buffer)) };
      const controller = new LoggedController(plan, { wait: true, rope: false }, NO_LOG);
      const link = {
        states,
        commands: { take: () => 0 },
        outbox,
        machine: 5,
        timeout: 1000,
        onChange: (status) => changes.push(status),
      };
      const session = new Session(plan.reference, wiring, controller, link);
      let tick = 1000;
      const next = ({ keys = [], elapsed = 2, edit = (_) => {} } = {}) => {
        const [state, { imu, q, qd }] = [new DataView(new ArrayBuffer(LOW_STATE.size)), sensed.next().value];
        const [x, y, z, w] = imu.orientation;
        for (const [i, value] of [w, x, y, z, ...imu.gyro, ...imu.acc].entries())
          state.setFloat32(LOW_STATE.at.imu + 4 * i, value, true);
        for (const [joint, slot] of wiring.slots.entries())
          for (const [i, value] of [q[joint], qd[joint], 0, controller.loop.command.tau[joint]].entries())
            state.setFloat32(LOW_STATE.at.motors + slot * MOTOR_STATE.size + MOTOR_STATE.at.q + 4 * i, value, true);
        tick += elapsed;
        state.setUint32(LOW_STATE.at.tick, tick, true);
        state.setUint8(LOW_STATE.at.modeMachine, 5);
        state.setUint16(
          LOW_STATE.at.remote + 2,
          keys.reduce((bits, key) => bits | (1 << KEYS.indexOf(key)), 0),
          true,
        );
        edit(state);
        state.setInt32(LOW_STATE.at.crc, crcOf(state), true);
        return state;
      };
      const deliver = (...messages) => {
        Object.assign(states, { messages, ages: messages.map((_, i) => 0.002 * (messages.length - 1 - i)) });
        const before = sent.length;
        session.poll(0);
        return sent.slice(before);
      };
      const run = (until, options) => {
        for (let n = 0; n < 3000 && !until(n); n++) deliver(next(options));
      };
      run((n) => n === 10);
      return { session, controller, next, deliver, run, changes, sent };
    }
    const isDamping = (command) =>
      [...Array(29).keys()].every((slot) => {
        const [kp, kd, tau] = ['kp', 'kd', 'tau'].map((name) =>
          command.getFloat32(LOW_COMMAND.at.motors + slot * MOTOR_COMMAND.size + MOTOR_COMMAND.at[name], true),
        );
        return kp === 0 && tau === 0 && kd > 0;
      });
    const ofKnee = (name, write) => (state) =>
      write(state, LOW_STATE.at.motors + 3 * MOTOR_STATE.size + MOTOR_STATE.at[name]);

    test('it starts damped, answers each state that is 2 ms newer, repeats itself for a repeat, and drops the rest', () => {
      const { next, deliver, sent, session } = connect();
      expect(sent.map(isDamping)).toEqual([...Array(5).fill(true), ...Array(5).fill(false)]);
      const [early, due, spoilt] = [next({ elapsed: 1 }), next({ elapsed: 1 }), next()];
      spoilt.setFloat32(LOW_STATE.at.imu + IMU_STATE.at.gyroscope, 9, true);
      const answers = [early, due, due, early, spoilt].map((state) => deliver(state));
      expect(answers.map(({ length }) => length)).toEqual([0, 1, 1, 0, 0]);
      expect(new Uint8Array(answers[2][0].buffer)).toEqual(new Uint8Array(answers[1][0].buffer));
      expect(session.counts).toMatchObject({ badCrc: 1, ticks: 6 });
    });

    test.each([
      [{ keys: ['L2', 'B'] }, { abort: undefined, reason: 'It was damped by the remote.' }],
      [
        { edit: ofKnee('fault', (state, at) => state.setUint32(at, 0x40, true)) },
        { abort: 'motor fault', reason: expect.stringMatching(/left_knee_joint .* 0x40/) },
      ],
      [{ edit: ofKnee('casing', (state, at) => state.setInt16(at, 86, true)) }, { abort: 'heat' }],
    ])('it damps at once, and for good, on %j', (mishap, status) => {
      const { next, deliver, changes } = connect();
      expect([...deliver(next(mishap)), ...deliver(next({ keys: ['start'] }))].every(isDamping)).toBe(true);
      expect(changes.at(-1)).toMatchObject({ stage: 'damp', ...status });
    });

    test.each([
      ['throws', () => JSON.parse('')],
      [
        'gives NaN',
        () => ({
          ...Object.fromEntries(['q', 'qd', 'kp', 'kd', 'tau'].map((name) => [name, Array(29).fill(Number.NaN)])),
        }),
      ],
    ])('it damps when the controller %s', (_, step) => {
      const { next, deliver, controller, session } = connect();
      vi.spyOn(controller, 'answer').mockImplementation(step);
      expect([...deliver(next()), ...deliver(next())].map(isDamping)).toEqual([true, true]);
      expect(session.status).toMatchObject({ stage: 'damp', abort: 'error' });
    });

    test('it waits for the key to go down once it is ready, and stops skipping when states pile up', () => {
      const { next, deliver, run, session, changes } = connect();
      run(() => session.status.stage === 'ready', { keys: ['start'] });
      run((n) => n === 2, { keys: ['start'] });
      run((n) => n === 2);
      expect(session.status.stage).toBe('ready');
      run(() => session.status.stage === 'start', { keys: ['start'] });
      expect(deliver(...Array.from({ length: 5 }, () => next()))).toHaveLength(5);
      // A simulator that waits sends its state again, and has not moved on.
      deliver(...Array(15).fill(next()));
      expect(session.status.abort).toBeUndefined();
      deliver(...Array.from({ length: 15 }, () => next()));
      expect(changes.slice(-2)).toMatchObject([
        { abort: 'late', reason: expect.stringContaining('28 ms late') },
        { stage: 'stop', abort: 'late' },
      ]);
    });

    test('sensors that die while the ticks go on end in damping', () => {
      const { run, session, sent } = connect();
      run((n) => n === 160, {
        edit: (state) => state.setFloat32(LOW_STATE.at.imu + IMU_STATE.at.quaternion, Number.NaN, true),
      });
      expect([session.status, isDamping(sent.at(-1))]).toMatchObject([{ stage: 'damp', abort: 'bad state' }, true]);
    });

    test('through a silence of bad CRCs it keeps on sending its damping', () => {
      const { next, deliver, session } = connect();
      session.heardAt -= 2000;
      const spoilt = next();
      spoilt.setUint8(LOW_STATE.at.modePr, 1);
      deliver(spoilt);
      expect([session.status.abort, deliver(spoilt).map(isDamping)]).toEqual(['silence', [true]]);
    });

    test("with no tick, the computer's clock counts", () => {
      const [clock, state] = [new RobotClock(), new DataView(new ArrayBuffer(LOW_STATE.size))];
      expect([7, 7.001, 7.005].map((arrival) => clock.read(state, arrival))).toEqual(['due', 'early', 'due']);
      expect(clock.t).toBeCloseTo(0.005, 9);
    });
  });

  test.each([
    [(text) => text.replace('"verdict":"ok"', '"verdict":"fails"'), [], /This plan is not ok/],
    [(text) => text, ['--interface', 'no-such'], /--interface is no-such, but those that are up are: .*lo/],
  ])('the command refuses what it can before it opens a bus: %#', (edit, words, cause) => {
    space.write('edited.json', edit(space.text('plan/plan.json')));
    const { status, stderr } = space.run('unitree', '--plan', 'edited.json', '--enable-motors', ...words);
    expect([status, stderr]).toEqual([2, expect.stringMatching(cause)]);
  });

  describe.skipIf(lacksMockRobot())('on real DDS, against a robot in another process', () => {
    const DRIVE = ['--enable-motors', '--timeout', '20'];
    const meet = (...words) => runMockRobot(space.path('plan'), MAKERS.g1InMujoco, space.path(), words);
    const reviewed = () => {
      const log = readdirSync(space.path())
        .filter((name) => name.endsWith('.mcap'))
        .sort()
        .at(-1);
      return JSON.parse(space.run('review', '--plan', 'plan', '--log', log, '--json', '--no-report').stdout);
    };

    test('from a standing pose, with states that are 4 ms old, it makes 20 clean skips', async () => {
      const run = await meet(...DRIVE, '--delay', '0.004', '--seed', '1');
      expect(run).toMatchObject({ code: 0, clean: 20, touches: 0, fell: false, first: 'damping' });
      expect(run.changes.map(({ stage }) => stage).join(' ')).toBe('damp prepare ready start skip stop done damp');
      expect(run.errors).toMatch(/[1-9]\d* states had a bad CRC/);
      const { verdict, skips, standing } = reviewed();
      expect([verdict, skips.made, standing.load]).toEqual(['ok', 20, expect.closeTo(1, 1)]);
    });

    test('without --enable-motors it has no publisher at all', async () => {
      expect(await meet('--mishap', 'listen', '--timeout', '20')).toMatchObject({
        code: 0,
        commands: 0,
        commanders: 0,
      });
      expect(reviewed()).toMatchObject({ verdict: 'ok', run: { drivesMotors: false } });
    });

    test('it refuses a robot of another kind, and a bus on which another program commands', async () => {
      const errors = expect.stringMatching(
        /mode_machine is 4, which is a G1 with 23 joints.* Another program commands/,
      );
      expect(await meet(...DRIVE, '--machine', '4', '--rival')).toMatchObject({ code: 2, commands: 0, errors });
    });

    test.each([
      ['SIGINT', undefined, 0, '20'],
      ['silence', 'silence', 1, '2'],
      ['rival', 'other commander', 1, '2'],
    ])('it damps on %s', async (mishap, abort, code, timeout) => {
      const run = await meet(...DRIVE, '--mishap', mishap, '--timeout', timeout);
      expect(run).toMatchObject({ before: 'driving', last: 'damping', code });
      expect([run.changes.at(-1).stage, run.changes.at(-1).abort]).toEqual(['damp', abort]);
    });
  });
});
