// Steps a pack of ropes through time. Each has its own clock, and steps that shorten wherever a strike or a snap needs it.

import { Field, Task } from '../src/sim/kernel/layout';
import { locateMiddle } from './angle';
import { forgetBounds, forgetContacts, resist, survey } from './body';
import { accept, constrain, dampAll, fixEnds, keepTensions, kick, nodesOnFloor, predict, slack, strain } from './chain';
import { all, any, bitsOf, FAR, has, LANES, lesser, maskOf, zero } from './lanes';
import { measureLoads } from './loads';
import { flag, open, raise, read, set, shapeCount, task, write } from './pack';
import { observeReport } from './report';
import { placeHands } from './tables';
import { observeTrial } from './trial';

export { configure } from './pack';
export { measurePoses } from './tables';

/** The caller's memory begins here. */
export function firstFreeAddress(): usize {
  return __heap_base;
}

// The strain that steps aim at. After one has failed they aim lower, and recover by this much a step, if the rope
// has struck the floor: it then keeps ringing at the edge of stability.
const USUAL_AIM = 0.92;
const WARY_AIM = 0.6;
const AIM_RECOVERY = 0.0002;
// Shorter than this share of the longest step, the rope is being torn, not turned.
const SHORTEST_SHARE = 1.0 / 2048;

/** Prepares a pack whose fields, positions and velocities are written. A trial step finds the tensions at the start. */
export function begin(pack: usize): void {
  open(pack);
  fixEnds();
  forgetBounds();
  let bits = 0;
  for (let lane = 0; lane < LANES; lane++) {
    const longestStep = read(Field.longestStep, lane);
    write(Field.wantedStep, lane, longestStep);
    write(Field.aim, lane, USUAL_AIM);
    write(Field.step, lane, longestStep / 2);
    if (read(Field.isStopped, lane) > 0) continue;
    bits |= 1 << lane;
    placeHands(lane, read(Field.t, lane) + longestStep / 2);
  }
  const lanes = maskOf(bits);
  findContacts(lanes);
  keepTensions(attempt(lanes));
  set(Field.kick, lanes, kick);
  locateMiddle(lanes);
  if (task == Task.report) measureLoads(lanes, zero(), zero());
  if (task == Task.trial) set(Field.slack, lanes, slack());
}

/** Steps until each rope is at its `until` or its horizon. True if it stopped sooner, because a trace is full. */
export function advance(pack: usize): bool {
  open(pack);
  let bits = chooseSteps((1 << LANES) - 1);
  if (bits == 0) return false;
  findContacts(maskOf(bits));
  for (; bits != 0; bits = chooseSteps(bits)) if (stepOnce(bits)) return true;
  if (task == Task.trial) set(Field.slack, maskOf(-1), slack());
  return false;
}

/** Packs share the room for contacts, so each finds its own again when its turn comes. */
function findContacts(lanes: v128): void {
  const solid = lanes & flag(Field.isSolid);
  if (any(solid)) survey(solid, zero(), all(-FAR), all(-FAR));
  else forgetContacts();
}

/** Of these lanes, those that can take a step. It sets their steps and hands. */
function chooseSteps(lanes: i32): i32 {
  let bits = 0;
  for (let lane = 0; lane < LANES; lane++) {
    const t = read(Field.t, lane);
    const until = read(Field.until, lane);
    const remaining = until - t;
    if (!has(lanes, lane) || read(Field.isStopped, lane) > 0 || remaining < read(Field.sliver, lane)) continue;
    // Equal steps up to `until`: a sliver of a step at the end would make the velocities noisy.
    const count = ceil(remaining / lesser(read(Field.wantedStep, lane), read(Field.stepLimit, lane)) - 1e-6);
    const step = count > 1 ? remaining / count : remaining;
    const next = count > 1 ? t + step : until;
    if (next > read(Field.horizon, lane)) continue;
    write(Field.step, lane, step);
    write(Field.nextTime, lane, next);
    placeHands(lane, next);
    bits |= 1 << lane;
  }
  return bits;
}

/** Gives the lanes whose step can be accepted. */
function attempt(lanes: v128): v128 {
  predict();
  resist();
  constrain(lanes & (strain <= all(1)));
  return lanes & (strain <= all(1));
}

/** True when a trace is full. */
function stepOnce(bits: i32): bool {
  const lanes = maskOf(bits);
  const stepped = attempt(lanes);
  set(Field.strain, lanes, strain);
  if (any(stepped)) accept(stepped);
  set(Field.hasStruckFloor, stepped & (nodesOnFloor > zero()), all(1));
  for (let lane = 0; lane < LANES; lane++) {
    if (has(bitsOf(stepped), lane)) moveOn(lane);
    else if (has(bits, lane)) shorten(lane);
  }
  if (!any(stepped)) return false;
  if (task == Task.report) return observeReport(lanes, stepped);
  if (task == Task.trial) {
    observeTrial(lanes, stepped);
  } else {
    dampAll(stepped);
    if (shapeCount > 0) survey(lanes, stepped, all(-FAR), all(-FAR));
  }
  return false;
}

function moveOn(lane: i32): void {
  const longestStep = read(Field.longestStep, lane);
  const aim = read(Field.aim, lane);
  write(Field.t, lane, read(Field.nextTime, lane));
  write(Field.stage, lane, read(Field.nextStage, lane));
  raise(Field.steps, lane, 1);
  // A calm rope keeps the longest step, which matters: only a constant one conserves energy.
  const bearable = (aim * read(Field.step, lane)) / read(Field.strain, lane);
  const wanted = lesser(bearable, lesser(longestStep, 1.3 * read(Field.wantedStep, lane)));
  const shortest = SHORTEST_SHARE * longestStep;
  write(Field.wantedStep, lane, wanted < shortest ? shortest : wanted);
  write(Field.aim, lane, lesser(USUAL_AIM, aim + AIM_RECOVERY));
}

function shorten(lane: i32): void {
  const strain = read(Field.strain, lane);
  const wanted = read(Field.step, lane) * (strain < 3 ? 0.75 / strain : 0.25);
  if (read(Field.hasStruckFloor, lane) > 0) write(Field.aim, lane, WARY_AIM);
  write(Field.wantedStep, lane, wanted);
  if (wanted >= SHORTEST_SHARE * read(Field.longestStep, lane)) return;
  write(Field.hasDiverged, lane, 1);
  write(Field.isStopped, lane, 1);
}
