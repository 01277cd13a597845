import { least } from '../../../math/numbers.js';
import { Random } from '../../../math/random.js';
import { type Screening, screen } from '../../checks/screen.js';
import { CLEARANCE, ROUNDS } from '../../tuning.js';
import { keepsLimits } from '../costs/limits.js';
import { GAP } from '../costs/rope.js';
import type { Posing } from '../motion/arm-track.js';
import { decodeSwing, type SwingChoice } from '../motion/swing-coordinates.js';
import { carriedOver, guessSwing, pathOf, type SwingPath } from '../motion/swing-guess.js';
import type { Design } from '../motion/whole-motion.js';
import type { ModelFamily, PlanningModel, Progress } from '../planning-model.js';
import { LOOP_SEARCH } from '../tuning.js';
import { firstLoops } from './hold-search.js';
import { type CycleChoice, type LoopResult, LoopSearch } from './loop-search.js';
import { type SwingResult, SwingSearch } from './swing-search.js';

/** Where the searches ended, in terms that suit any robot with the same joints. It is plain data. */
export interface SearchSeed {
  cycle: CycleChoice;
  swing: SwingChoice;
  path: SwingPath;
  caution: number;
}

/** A design from the searches, and how it did when screened. */
export interface Candidate<Model extends PlanningModel = PlanningModel> extends Screening {
  model: Model;
  steady: LoopResult<Model>;
  swing: SwingResult;
  design: Design;
  posing: Posing;
  seed: SearchSeed;
  /** Whether the search can do little more for it, so that only the check can tell against it. */
  isPolished: boolean;
  /** Whether some of the screening's ropes get round, or else all of the search's do. */
  hasHope: boolean;
  /** For whoever poses the robot to fill in, and for the next design to heed. */
  feedback: { strainsBody: boolean };
}

function candidateOf<Model extends PlanningModel>(
  steady: LoopResult<Model>,
  swing: SwingResult,
  caution: number,
  isPolished = false,
): Candidate<Model> {
  const { model } = steady;
  const { design, posing } = decodeSwing(model, steady, swing.choice);
  const screening = screen(model, design, posing, swing.report !== undefined && keepsLimits(swing.report));
  const seed = { cycle: steady.choice, swing: swing.choice, path: pathOf(model, steady, swing.choice), caution };
  const hits = swing.report?.misses.some(({ cost, value }) => cost === GAP.name && value < CLEARANCE.least) ?? true;
  const hasHope = screening.margin > CLEARANCE.screened.hopeless || !hits;
  return {
    model,
    steady,
    swing,
    design,
    posing,
    seed,
    isPolished,
    hasHope,
    feedback: { strainsBody: false },
    ...screening,
  };
}

const isWorthSwing = ({ locks, keepsLimits, gap }: LoopResult): boolean =>
  locks && keepsLimits && gap > -CLEARANCE.hopelessDepth;

/** A steady cycle for each way to hold the arms, as it is asked for: good ones as they are found, and then the rest. */
export function* loopsOf<Model extends PlanningModel>(
  family: ModelFamily<Model>,
  progress: Progress,
): Generator<LoopResult<Model>> {
  const jump = Array(family.coordinates).fill(0);
  const poor: LoopResult<Model>[] = [];
  const model = family.at(jump);
  const choices = firstLoops(model).slice(0, model.isFromFile ? LOOP_SEARCH.holds : 1);
  const tries = [
    ...choices.map((choice) => ({ choice, caution: 0 })),
    { choice: choices[0], caution: LOOP_SEARCH.modest },
  ];
  for (const { choice, caution } of tries) {
    const steady = new LoopSearch(family, caution).find({ ...choice, jump }, progress);
    if (isWorthSwing(steady) && steady.isClear && steady.cost < LOOP_SEARCH.goodCost) yield steady;
    else poor.push(steady);
  }
  yield* poor.sort((a, b) => Number(isWorthSwing(b)) - Number(isWorthSwing(a)) || a.cost - b.cost);
}

/** A local search that follows slopes, one near by that needs none, and a wide one. */
type Remedy = 'refine' | 'harden' | 'explore';

function remedyFor({ margin, isLoopAtFault, hasHope, feedback }: Candidate, last: Remedy | undefined): Remedy {
  const { near } = CLEARANCE.screened;
  if (margin > near && (isLoopAtFault || feedback.strainsBody || last === undefined || last === 'explore'))
    return 'refine';
  if (last === 'harden') return margin > near ? 'harden' : 'explore';
  return hasHope ? 'harden' : 'explore';
}

/** One that is at fault is searched again. So is one whose jump is free, which can give the start more room. */
function saferLoop<Model extends PlanningModel>(
  family: ModelFamily<Model>,
  { steady, isLoopAtFault }: Candidate<Model>,
  caution: number,
  round: number,
  progress: Progress,
): LoopResult<Model> {
  if (!isLoopAtFault && (family.coordinates === 0 || round === 1)) return steady;
  const found = new LoopSearch(family, caution).refine(steady.choice, round, progress);
  return isWorthSwing(found) && (isLoopAtFault || found.gap > steady.gap) ? found : steady;
}

/** A design, and then that design with ever more caution, for as long as there is hope. */
function* improvements<Model extends PlanningModel>(
  family: ModelFamily<Model>,
  first: Candidate<Model>,
  progress: Progress,
): Generator<Candidate<Model>> {
  let [candidate, hasHope, strains] = [first, first.hasHope, 0];
  let remedy: Remedy | undefined;
  yield candidate;
  for (let round = 1; round <= ROUNDS[hasHope ? 'improving' : 'hoping']; round++) {
    const { swing, seed } = candidate;
    const caution = first.seed.caution + round;
    const steady = saferLoop(family, candidate, caution, round, progress);
    if (candidate.feedback.strainsBody) strains++;
    const search = new SwingSearch(steady, caution, strains);
    const from =
      steady === candidate.steady ? swing.choice : carriedOver(steady.model, steady, swing.choice, seed.path);
    remedy = remedyFor(candidate, remedy);
    const found =
      remedy === 'refine' ? search.refine(from, progress) : search[remedy](from, new Random(caution), progress);
    candidate = candidateOf(steady, found, caution, remedy !== 'explore');
    hasHope ||= candidate.hasHope;
    yield candidate;
  }
}

/** Designs from one that nearly passed in another manner. */
export function candidatesFrom<Model extends PlanningModel>(
  family: ModelFamily<Model>,
  { cycle, swing, path, caution }: SearchSeed,
  progress: Progress,
): Generator<Candidate<Model>> {
  const steady = new LoopSearch(family, caution).find(cycle, progress);
  const found = new SwingSearch(steady, caution).settle(carriedOver(steady.model, steady, swing, path), progress);
  return improvements(family, candidateOf(steady, found, caution), progress);
}

/** Designs as near as can be to one that passed for a robot much like this one. */
export function* candidatesNear<Model extends PlanningModel>(
  family: ModelFamily<Model>,
  { cycle, swing, path, caution }: SearchSeed,
  progress: Progress,
): Generator<Candidate<Model>> {
  const steady = new LoopSearch(family, caution).find(cycle, progress, LOOP_SEARCH.adapting);
  const search = new SwingSearch(steady, caution);
  const carried = candidateOf(steady, search.measure(carriedOver(steady.model, steady, swing, path)), caution, true);
  yield carried;
  const held = candidateOf(steady, search.refine(carried.swing.choice, progress, true), caution, true);
  yield* improvements(family, held, progress);
}

/** Searches for one design after another, for as long as more are asked for. It gives up at once on a hopeless loop. */
export function* candidatesOf<Model extends PlanningModel>(
  family: ModelFamily<Model>,
  progress: Progress,
): Generator<Candidate<Model>> {
  let isFirst = true;
  for (const steady of loopsOf(family, progress)) {
    if (!isWorthSwing(steady)) {
      if (isFirst) yield candidateOf(steady, { choice: guessSwing(steady.model, steady) }, 0);
      return;
    }
    isFirst = false;
    const swing = new SwingSearch(steady, 0).find(guessSwing(steady.model, steady), progress);
    yield* improvements(family, candidateOf(steady, swing, 0), progress);
  }
}

/** Good ones as they are found, fair ones once they have been polished, and if there are none, the best that is left. */
export function* worthChecking<Found extends Candidate>(found: Iterable<Found>): Generator<Found> {
  const { good, fair } = CLEARANCE.screened;
  const waiting = new Set<Found>();
  const best = (): Found => least([...waiting], ({ margin }) => -margin);
  const take = (): Found => {
    const candidate = best();
    waiting.delete(candidate);
    return candidate;
  };
  let rounds = 0;
  for (const candidate of found) {
    rounds++;
    waiting.add(candidate);
    if (best().margin >= (candidate.isPolished ? fair : good)) yield take();
  }
  if (waiting.size === rounds) yield take();
  while (waiting.size > 0 && best().margin > CLEARANCE.screened.near) yield take();
}
