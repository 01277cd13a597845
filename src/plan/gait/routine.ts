import { Fade } from '../../math/fade.js';
import { type ScalarSample, scalarSample } from '../../math/trajectory.js';
import type { MotionSample } from '../../model/arms.js';
import { Jump } from '../../model/jump/jump.js';
import type { Landing, Scenario } from '../../model/scenario.js';
import { type HandLoop, SteadyMotion } from '../arms/motion/loop.js';
import type { MotionRules } from '../arms/motion/rules.js';
import { type Skip, Skipping, type SpinUp, skipAt } from '../arms/motion/spin-up.js';
import type { JumpingModel } from '../arms/planning-model.js';
import { Change, Ramp } from './change.js';
import type { Part, Section } from './parts.js';
import { CHANGE } from './tuning.js';

/** A part, with the hand loop that was found for it. */
export interface PlannedPart<Model extends JumpingModel = JumpingModel> extends Part {
  model: Model;
  loop: HandLoop;
}

/** A section after the first, laid out in time. */
interface Stretch {
  from: number;
  change: Change;
  /** The loop after the change, and the take-off from which its time counts. */
  steady: SteadyMotion;
  origin: number;
  travel: Ramp;
  /** As they are at `from`. */
  x: number;
  steadyTime: number;
}

const jumpOf = (scenario: Scenario, changes: Partial<Scenario['jump']>): Jump =>
  new Jump({ ...scenario, jump: { ...scenario.jump, ...changes } });

/** The rope's turns in each skip of a change. Several a jump are entered from single ones, and left by them. */
function turnsOf(from: Section, to: Section): number[] {
  const [before, after] = [from.part.jump.turns, to.part.jump.turns];
  return Array.from({ length: to.changing }, (_, i) =>
    before === after || i === to.changing - 1 ? after : i === 0 ? before : 1,
  );
}

/** The pace changes on both feet, unless neither part lands on them. */
function feetOf(from: Section, to: Section, index: number): Landing {
  const staysOff = ![...from.feet, ...to.feet].includes('both');
  const place = index - (staysOff ? 0 : to.changing - 1);
  return place < 0 ? 'both' : to.feet[place % to.feet.length];
}

/** Skipping in one part after another, on the spot. Times count from the first take-off. */
export class Routine extends Skipping {
  private readonly stretches: Stretch[] = [];
  private readonly skips: Skip[];
  /** For each skip: a jump with its flight and the stance after it, and one with that stance and the next flight. */
  private readonly stances: [Jump, Jump][];
  private readonly openingTurn: number;
  private readonly other: MotionSample;
  private readonly weight = scalarSample();

  constructor(sections: readonly Section<PlannedPart>[], spinUp: SpinUp, rules: MotionRules) {
    const [{ part: opening, changing, steady }] = sections;
    super(opening.model, opening.loop, spinUp, rules);
    this.openingTurn = opening.model.jump.turnTime;
    this.other = this.createSample();
    this.skips = Array.from({ length: changing + steady }, (_, index) => super.skip(index));
    const scenarios = this.skips.map(() => opening.model.scenario);
    for (let i = 1; i < sections.length; i++) scenarios.push(...this.add(sections[i - 1], sections[i], i));
    this.stances = this.skips.map(({ takeoff, jump }, i) => {
      const next = this.skips[i + 1];
      if (!next || next.jump === jump) return [jump, jump];
      const stance = next.takeoff - takeoff - jump.flightTime;
      return [
        jumpOf(scenarios[i], { period: jump.flightTime + stance }),
        jumpOf(scenarios[i + 1], { period: next.jump.flightTime + stance }),
      ];
    });
    // A foot lands where the body will be in mid-stance. Beside a steady flight, that is as far from it as in every other cycle.
    const isSteady = ({ jump, section }: Skip): boolean => jump === sections[section].part.model.jump;
    for (const [i, skip] of this.skips.entries()) {
      const next = this.skips[i + 1];
      const { takeoff, jump } = next && isSteady(next) ? next : skip;
      skip.x = this.travelAt(takeoff + jump.apexTime + (takeoff > skip.takeoff ? -0.5 : 0.5) * jump.period).value;
    }
  }

  override skip(index: number): Skip {
    return this.skips[index];
  }

  override takeoff(index: number): number {
    const last = this.skips[this.skips.length - 1];
    return this.skips[index]?.takeoff ?? last.takeoff + last.jump.period;
  }

  override timeAt(steadyTime: number): number {
    const stretch = this.stretches.findLast((each) => each.steadyTime <= steadyTime);
    if (!stretch) return super.timeAt(steadyTime);
    return stretch.from + stretch.change.turns.timeOf((steadyTime - stretch.steadyTime) / this.openingTurn);
  }

  override steadyTimeAt(t: number): number {
    const stretch = this.stretchAt(t);
    if (!stretch) return super.steadyTimeAt(t);
    return stretch.steadyTime + this.openingTurn * stretch.change.turns.at(t - stretch.from).value;
  }

  override travelAt(t: number): Omit<ScalarSample, 't'> {
    const stretch = this.stretchAt(t);
    if (!stretch) return super.travelAt(t);
    const travel = stretch.travel.at(t - stretch.from);
    return { ...travel, value: stretch.x + travel.value };
  }

  override fill(sample: MotionSample): void {
    const { other, weight } = this;
    const { t } = sample;
    if (t < this.steadyFrom) {
      super.fill(sample);
      return;
    }
    const index = skipAt(this.skips, t);
    const [leaving, arriving] = this.stances[index];
    const since = t - this.skips[index].takeoff;
    leaving.sample(since, sample);
    if (sample.contact && arriving !== leaving) {
      arriving.sample(since - leaving.flightTime + arriving.flightTime, other);
      new Fade(leaving.period - leaving.flightTime).fill(Object.assign(weight, { t: since - leaving.flightTime }));
      const [z, vz, az] = [sample.z - other.z, sample.vz - other.vz, sample.az - other.az];
      sample.z = other.z + weight.value * z;
      sample.vz = other.vz + weight.value * vz + weight.rate * z;
      sample.az = other.az + weight.value * az + 2 * weight.rate * vz + weight.acceleration * z;
    }
    sample.t = t;
    this.fillHands(sample);
  }

  override fillHands(sample: MotionSample): void {
    const { t } = sample;
    const stretch = this.stretchAt(t);
    if (!stretch) super.fillHands(sample);
    else if (t < stretch.from + stretch.change.duration) stretch.change.fillHands(sample, t - stretch.from);
    else {
      sample.t = t - stretch.origin;
      stretch.steady.fillHands(sample);
      sample.t = t;
    }
  }

  private stretchAt(t: number): Stretch | undefined {
    return this.stretches.findLast(({ from }) => from <= t);
  }

  /** Adds a section's skips, and gives the scenario of each. */
  private add(before: Section<PlannedPart>, section: Section<PlannedPart>, place: number): Scenario[] {
    const [old, steady] = [before, section].map(({ part }) => new SteadyMotion(part.model.jump, part.loop));
    const { jump, scenario } = section.part.model;
    const from = this.skips[this.skips.length - 1].takeoff + old.jump.apexTime + old.jump.period / 2;
    const turns = turnsOf(before, section);
    const change = new Change(
      old,
      steady,
      turns.reduce((sum, count) => sum + count),
      section.detour,
    );
    const origin = from + change.duration + jump.period / 2 - jump.apexTime;
    const travel = new Ramp(before.speed, section.speed, change.duration);
    const [x, steadyTime] = [this.travelAt(from).value, this.steadyTimeAt(from)];
    this.stretches.push({ from, change, steady, origin, travel, x, steadyTime });

    const add = (takeoff: number, own: Jump, index: number): void => {
      this.skips.push({ takeoff, jump: own, feet: feetOf(before, section, index), section: place, x: 0 });
    };
    let made = 0;
    const changing = turns.map((count, i) => {
      const [start, apex, end] = [0, 0.5, 1].map((share) => change.turns.timeOf(made + share * count));
      const period = end - start;
      const share = (i + 1) / (turns.length + 1);
      const mostFlight = section.part.model.isFromFile ? CHANGE.mostFlight : CHANGE.mostFlightWithoutTuck;
      const single = Math.min(old.jump.flightTime, jump.flightTime, mostFlight * period);
      const like = count === section.part.jump.turns ? jump : old.jump;
      const several = count > 1 ? (period * like.flightTime) / like.period : single;
      const isSameKind = before.part.jump.turns === section.part.jump.turns;
      const flightTime = isSameKind ? old.jump.flightTime + share * (jump.flightTime - old.jump.flightTime) : several;
      const height = scenario.jump.height * (flightTime / jump.flightTime) ** 2;
      const own = { ...scenario, jump: { ...scenario.jump, height, period, turns: count } };
      const flight = new Jump(own);
      made += count;
      add(from + apex - flight.apexTime, flight, i);
      return own;
    });
    for (let i = 0; i < section.steady; i++) add(origin + i * jump.period, jump, section.changing + i);
    return [...changing, ...Array(section.steady).fill(scenario)];
  }
}
