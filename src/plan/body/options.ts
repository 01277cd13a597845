import { clamp } from '../../math/numbers.js';
import { heightOfFlight } from '../../model/jump/ballistic.js';
import { MANNERS as MANNER_NAMES, type Scenario } from '../../model/scenario.js';
import { type ModelFamily, onlyModel, type Progress } from '../arms/planning-model.js';
import {
  type Candidate,
  candidatesFrom,
  candidatesNear,
  candidatesOf,
  type SearchSeed,
} from '../arms/search/candidates.js';
import { CLEARANCE } from '../tuning.js';
import type { BodySeed } from './optimise/warm-start.js';
import { legLoadsOf } from './proxy/leg-load.js';
import { type RobotPlanning, robotPlannings } from './proxy/robot-planning.js';
import type { Standing } from './standing.js';
import { AUTO, CANDIDATES, MOST_FLIGHT } from './tuning.js';

type Manner = (typeof MANNER_NAMES)[number];

/** A manner, and for a cadence that is left to `auto` but not to the search, its period over the one that suits the robot's size. */
export interface Option {
  manner: Manner;
  pace?: number;
}

export interface RobotSeed extends SearchSeed {
  option: Option;
  /** A candidate has that of the neighbour that it came from, if any, and a plan has its own. */
  body?: BodySeed;
}

export interface RobotCandidate extends Candidate<RobotPlanning> {
  seed: RobotSeed;
}

/** The jumps that `auto` allows. Their height and period have a coordinate each, which is in steps of their logarithm. */
export function familyOf(
  planningOf: (scenario: Scenario) => RobotPlanning,
  given: Scenario,
  { manner, pace }: Option,
): ModelFamily<RobotPlanning> {
  const scenario = { ...given, robot: { ...given.robot, manner } };
  const { jump, world, auto } = scenario;
  if (!auto) return onlyModel(planningOf(scenario));
  const free = auto.filter((name) => name === 'height' || pace === undefined);
  const usual = { height: jump.height, period: pace ? 60 / Math.round(60 / (pace * jump.period)) : jump.period };
  const jumpAt = (point: readonly number[]): typeof usual => {
    const chosen = { ...usual };
    for (const [i, name] of free.entries())
      chosen[name] = Number(
        (usual[name] * Math.exp(AUTO.step[name] * clamp(point[i], -AUTO.steps, AUTO.steps))).toPrecision(13),
      );
    // No point of the search may be a jump that does not land in time.
    const highest = heightOfFlight(MOST_FLIGHT * chosen.period, world.gravity);
    if (free.includes('height')) chosen.height = Math.min(chosen.height, Math.floor(1000 * highest) / 1000);
    else if (highest < chosen.height) chosen.period *= Math.sqrt(chosen.height / highest);
    return chosen;
  };
  const known = new Map<string, RobotPlanning>();
  return {
    coordinates: free.length,
    at(point) {
      const chosen = jumpAt(point);
      const key = JSON.stringify(chosen);
      if (!known.has(key)) {
        const planning = planningOf({ ...scenario, jump: { ...jump, ...chosen } });
        known.set(key, { ...planning, legLoads: legLoadsOf(planning) });
      }
      return known.get(key) as RobotPlanning;
    },
    rounded(point) {
      const { height, period } = jumpAt(point);
      const round = { height: Math.round(1000 * height) / 1000, period: 60 / Math.floor(60 / period + 0.3) };
      return free.map((name) => Math.log(round[name] / usual[name]) / AUTO.step[name]);
    },
  };
}

/** A change of its limits can lock a joint of an arm. */
const fits = ({ cycle: { holds } }: RobotSeed, { arms }: RobotPlanning): boolean =>
  holds.length === arms.length && arms.every(({ size }, n) => size === holds[n].posture.length);

/** The searches of one robot, one for each option, and what they have found. */
class Searches {
  private readonly found: RobotCandidate[] = [];
  private readonly running = new Map<Option, Iterator<Candidate<RobotPlanning>>>();
  private readonly abandoned: ReadonlySet<RobotPlanning>;

  constructor(abandoned: ReadonlySet<RobotPlanning>) {
    this.abandoned = abandoned;
  }

  get haveHope(): boolean {
    return this.found.some(({ hasHope }) => hasHope);
  }

  /** Of all options, or of one. */
  best(option?: Option): RobotCandidate | undefined {
    return this.found
      .filter(({ seed }) => !option || seed.option === option)
      .toSorted((a, b) => b.margin - a.margin)[0];
  }

  /** Up to so many more designs of an option, for as long as they are worth it. */
  *take(
    option: Option,
    start: () => Iterator<Candidate<RobotPlanning>>,
    most: number,
    isWorth: (candidate: Candidate) => boolean,
    body?: BodySeed,
  ): Generator<RobotCandidate> {
    const isAbandoned = (): boolean =>
      this.found.some(({ seed, model }) => seed.option === option && this.abandoned.has(model));
    for (let count = 0; count < most && !isAbandoned(); count++) {
      const search = this.running.get(option) ?? start();
      this.running.set(option, search);
      const { done, value } = search.next();
      if (done) return;
      const candidate = { ...value, seed: { ...value.seed, option, body } };
      this.found.push(candidate);
      yield candidate;
      if (!isWorth(candidate)) return;
    }
  }
}

/**
 * Designs for a robot: those near to a `seed`, a few in each manner, more in whichever did better, and then at other
 * paces. An option is given up once one of its models is among the `abandoned`, and all are if no rope ever gets round.
 */
export function* robotCandidates(
  standing: Standing,
  scenario: Scenario,
  { abandoned, seed }: { abandoned: ReadonlySet<RobotPlanning>; seed?: RobotSeed },
  progress: Progress,
): Generator<RobotCandidate> {
  const planningOf = robotPlannings(standing, scenario);
  const searches = new Searches(abandoned);
  const { near } = CLEARANCE.screened;
  const hasHope = (candidate: Candidate): boolean => candidate.hasHope;
  const take = (option: Option, most: number, isWorth = hasHope, from?: RobotSeed): Generator<RobotCandidate> => {
    const start = (): Iterator<Candidate<RobotPlanning>> => {
      const family = familyOf(planningOf, scenario, option);
      if (!from) return candidatesOf(family, progress);
      return (from === seed ? candidatesNear : candidatesFrom)(family, from, progress);
    };
    return searches.take(option, start, most, isWorth, from?.body);
  };
  const marginOf = (option?: Option): number => searches.best(option)?.margin ?? -Infinity;
  const { robot, auto } = scenario;
  const manners = (robot.manner ? [robot.manner] : MANNER_NAMES).map((manner): Option => ({ manner }));
  if (seed && fits(seed, planningOf(scenario))) yield* take(seed.option, CANDIDATES.last, () => true, seed);
  for (const option of manners) {
    const gentle = option !== manners[0] && marginOf(manners[0]) > near ? searches.best(manners[0]) : undefined;
    yield* take(option, CANDIDATES.each, hasHope, gentle?.seed);
  }
  const ranked = manners.toSorted((a, b) => marginOf(b) - marginOf(a));
  for (const option of ranked) {
    yield* take(option, CANDIDATES.each);
    if (!searches.haveHope) return;
  }
  for (const pace of auto?.includes('period') ? AUTO.paces : [])
    if (marginOf() > near) yield* take({ ...ranked[0], pace }, CANDIDATES.each, ({ margin }) => margin > near);
  yield* take(manners[0], CANDIDATES.last);
}
