import { least } from '../../../math/numbers.js';
import { Random } from '../../../math/random.js';
import { type Screening, screen } from '../../checks/screen.js';
import { CLEARANCE, ROUNDS } from '../../tuning.js';
import { keepsLimits, SELF_GAP } from '../costs/limits.js';
import { LARGEST_SHARE } from '../costs/motors.js';
import type { Posing } from '../motion/arm-track.js';
import { decodeSwing, type SwingChoice } from '../motion/swing-coordinates.js';
import { carriedOver, guessSwing, pathOf, type SwingPath } from '../motion/swing-guess.js';
import type { Design } from '../motion/whole-motion.js';
import type { ModelFamily, PlanningModel, Progress } from '../planning-model.js';
import { LOOP_SEARCH, STRAIN } from '../tuning.js';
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
  return { model, steady, swing, design, posing, seed, isPolished, ...screening };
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
  for (const choice of firstLoops(family.at(jump)).slice(0, LOOP_SEARCH.holds)) {
    const steady = new LoopSearch(family, 0).find({ ...choice, jump }, progress);
    if (isWorthSwing(steady) && steady.isClear) yield steady;
    else poor.push(steady);
  }
  yield* poor.sort((a, b) => Number(isWorthSwing(b)) - Number(isWorthSwing(a)) || a.cost - b.cost);
}

/** Whether a design that clears the rope leaves real arms next to nothing, of a motor or of their room. */
const strainsArms = ({ model, margin, swing: { report } }: Candidate): boolean =>
  model.isFromFile &&
  margin >= CLEARANCE.screened.fair &&
  (report?.misses ?? []).some(
    ({ cost, value }) => (cost === SELF_GAP.name && value < 0) || (cost === LARGEST_SHARE.name && value > STRAIN.share),
  );

/** A design, and then that design with ever more caution: refined while it is near to passing, and else searched widely around. */
function* improvements<Model extends PlanningModel>(
  family: ModelFamily<Model>,
  first: Candidate<Model>,
  progress: Progress,
): Generator<Candidate<Model>> {
  let candidate = first;
  let strains = 0;
  yield candidate;
  for (let round = 1; round <= ROUNDS.improving; round++) {
    const { isLoopAtFault, swing, margin, isPolished } = candidate;
    const caution = first.seed.caution + round;
    // A jump that is free can give the start more room.
    const movesLoop = isLoopAtFault || (family.coordinates > 0 && round > 1);
    const steady = movesLoop
      ? new LoopSearch(family, caution).refine(candidate.steady.choice, round, progress)
      : candidate.steady;
    if (strainsArms(candidate)) strains++;
    const search = new SwingSearch(steady, caution, strains);
    const isNear = margin > CLEARANCE.screened.near && (isLoopAtFault || round === 1 || !isPolished);
    const from = movesLoop ? carriedOver(steady.model, steady, swing.choice, candidate.seed.path) : swing.choice;
    const found = isNear ? search.refine(from, progress) : search.explore(from, new Random(caution), progress);
    candidate = candidateOf(steady, found, caution, isNear);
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
