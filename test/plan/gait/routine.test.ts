import { describe, expect, test } from 'vitest';
import { analyseModel, Cycle, createScenario, Jump, planSkipping, simulate } from '../../../src/index.js';
import { linspace } from '../../../src/math/numbers.js';
import { Random } from '../../../src/math/random.js';
import { landingOf, WholeMotion } from '../../../src/plan/arms/motion/whole-motion.js';
import { countOf, openingOf, partsOf, sectionsOf } from '../../../src/plan/gait/parts.js';
import { travelled } from '../../../src/plan/gait/travelling.js';

describe('the keys', () => {
  test('a part is the jump with its own keys on top, and a resolved scenario reads back the same', () => {
    const scenario = createScenario('g1', {
      'jump.forwardSpeed': 0.2,
      routine: '[{Skips: 12, cadence: 105 rpm}, {skips: 9, feet: [Left, right], height: 4 cm, forwardSpeed: 0}]',
    });
    expect(scenario.routine).toMatchObject([
      { skips: 12, period: 60 / 105, height: 0.08, distance: scenario.jump.distance },
      { skips: 9, period: 0.5, height: 0.04, distance: 0, feet: ['left', 'right'] },
    ]);
    expect(createScenario(JSON.parse(JSON.stringify(scenario)))).toEqual(scenario);
  });

  test.each([
    [{ 'jump.feet': '[left, hand]' }, /jump.feet is "hand", but must be one of: both, left, right/],
    [{ 'jump.feet': [] }, /must not be empty/],
    [{ routine: [{ cadence: '100 rpm' }] }, /routine.skips/],
    [{ routine: [{ skips: 8 }, { skips: 8, cadense: 2 }] }, /part 2 of the routine.*cadense.*cadence/],
    [{ routine: [{ skips: 8, height: 1 }] }, /part 1 of the routine.*does not fit/],
    [{ routine: [{ skips: 8 }, { skips: 3, cadence: '90 rpm' }] }, /Part 2 of the routine needs at least 6 skips/],
    [{ 'jump.feet': 'left' }, /jump.feet needs a robot/],
  ])('%j is refused before any search', (keys, message) => {
    expect(() => planSkipping(createScenario('g1', keys))).toThrow(message);
  });
});

describe('backward', () => {
  const [forward, backward] = ['forward', 'backward'].map((direction) => createScenario('g1', { rope: { direction } }));

  test("the closed form's rope is the mirror image of the forward one", () => {
    const [one, other] = [forward, backward].map((scenario) => new Cycle(scenario).ropePoint(0.2, 0.3));
    expect(other).toEqual({ ...one, x: -one.x });
    expect(one.x).toBeLessThan(-0.1);
    // The toes reach further than the heels, so the window leans the other way.
    const [early, late] = [forward, backward].map((scenario) => analyseModel(scenario).summary.timingWindow);
    expect(late.early).toBeCloseTo(early.late, 3);
  });

  test('so is the simulated one, with no body', () => {
    const [one, other] = [forward, backward].map((scenario) => simulate(scenario, { duration: 0.8, body: false }));
    const [ends, mirrored] = [one, other].map(({ frames }) => frames.at(-1).positions);
    ends.forEach((value, i) => void expect(mirrored[i]).toBeCloseTo(i % 3 === 0 ? -value : value, 3));
    expect(other.summary.turns).toBe(one.summary.turns);
  });
});

function motionOf(routine) {
  const scenario = createScenario('hopper', { 'jump.stance': 'spring', routine });
  const planned = (part, i) => {
    const own = { ...scenario, jump: part.jump };
    const jump = new Jump(own);
    const shape = {
      stretch: 0.01,
      skew: 0,
      modulationSine: 0,
      modulationCosine: -0.1,
      flareSine: 0.01,
      flareCosine: 0,
    };
    const place = { centreX: 0.02 * i, centreZ: 0.9 + 0.01 * i, handDistance: 0.8, radius: 0.1 + 0.01 * i };
    const phase = 0.7 - (2 * Math.PI * jump.passTimes[0]) / jump.turnTime;
    const rhythm = part.jump.turns > 1 && { bob: 0.15, surgeSine: 0.15, surgeCosine: 0.05 };
    return { ...part, model: { scenario: own, jump }, loop: { ...shape, ...place, ...rhythm, phase } };
  };
  const opening = planned({ jump: openingOf(scenario).jump, speed: 0, skips: 0 }, 0);
  const sections = sectionsOf(opening, partsOf(scenario, 0).map(planned), scenario);
  const spinUp = { extra: 0.1, lead: 0, gain: 0.3, lift: 0, delays: [0, 0], corrections: [] };
  const rest = [0, 0.4, 0.9];
  const swing = { duration: 1, rest, end: rest, waypoints: [rest, rest], spinUp };
  return new WholeMotion(sections, { loop: opening.loop, ropeLength: 2, swing });
}

test('any routine has its skips and its pace, flows without a jolt, and ends on both feet at rest', () => {
  const random = new Random(22);
  const pick = (choices) => choices[Math.floor(random.uniform(0, choices.length))];
  for (let round = 0; round < 8; round++) {
    const routine = Array.from({ length: pick([1, 2, 3]) }, () => ({
      skips: pick([24, 25]),
      feet: pick([['both'], ['left', 'right'], ['right']]),
      forwardSpeed: pick([0, 0.3]),
      ...pick([
        { cadence: '105 rpm', height: 0.1 },
        { cadence: '140 rpm', height: 0.05 },
        { cadence: '88 rpm', height: 0.28, turns: 2 },
      ]),
    }));
    const motion = motionOf(routine);
    const { skips, sections } = motion;
    expect(skips.length).toBe(routine.reduce((sum, part) => sum + part.skips, 0));
    expect([skips.at(-1).feet, motion.travelAt(motion.duration).rate]).toEqual(['both', 0]);
    for (const [i, part] of routine.entries()) {
      const [before, last] = skips.slice(0, countOf(sections.slice(0, i + 2))).slice(-2);
      const period = 60 / Number.parseFloat(part.cadence);
      expect(landingOf(last) - landingOf(before)).toBeCloseTo(period, 9);
      expect((last.x - before.x) / period).toBeCloseTo(part.forwardSpeed, 9);
      expect(part.feet).toContain(last.feet);
    }
    const [moving, step] = [travelled(motion), 1e-3];
    let worst = 0;
    for (const t of linspace(motion.takeoff, motion.landing, 1 + Math.ceil((motion.landing - motion.takeoff) / step))) {
      const [now, next] = [moving.sample(t), moving.sample(t + step)];
      const slip = (from, to, rate, nextRate) => Math.abs((to - from) / step - (rate + nextRate) / 2);
      const ofHand = ['x', 'y', 'z'].map((axis) =>
        slip(now.left.position[axis], next.left.position[axis], now.left.velocity[axis], next.left.velocity[axis]),
      );
      worst = Math.max(worst, ...ofHand, slip(now.z, next.z, now.vz, next.vz));
    }
    expect(worst, JSON.stringify(routine)).toBeLessThan(0.002);
  }
});
