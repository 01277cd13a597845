// What a scenario asks for, as a list of parts, and how many of their skips go to changing from one to the next.
import { InputError } from '../../math/errors.js';
import { heightOfFlight } from '../../model/jump/ballistic.js';
import { Jump } from '../../model/jump/jump.js';
import { suitedJump } from '../../model/jump/suited.js';
import { isOnBothFeet, type JumpSpec, type Landing, type Scenario, turnTimeOf } from '../../model/scenario.js';
import { SPIN_UP_SKIPS } from '../tuning.js';
import { CHANGE, OPENING } from './tuning.js';

/** One way of skipping. */
export interface Part {
  /** On the spot: the travel is added to a finished motion. */
  jump: JumpSpec;
  /** The body keeps it on the floor too. */
  speed: number;
  skips: number;
}

/** A part's skips: those that lead into it, and then the steady ones. The way out of the last part has only the first. */
export interface Section<Kind extends Part = Part> {
  part: Kind;
  feet: readonly Landing[];
  speed: number;
  changing: number;
  steady: number;
  /** The control points of a spline that moves the hands aside while they change. */
  detour?: number[];
}

const BOTH = ['both'] as const;

/** Whether the start from rest can be made with a part's own jump. The low one of a single foot leaves it too little room. */
export const opensItself = ({ turns, feet }: JumpSpec): boolean => turns === 1 && isOnBothFeet(feet);

/** Single skips on the spot, on both feet: the only kind that starts from rest. */
export const isPlain = (jump: JumpSpec): boolean => opensItself(jump) && jump.distance === 0;

/** Whether a stop can follow any of its landings. */
export const isAtEase = ({ speed, jump }: Part): boolean => speed === 0 && isOnBothFeet(jump.feet);

export function partsOf(scenario: Scenario, skips: number): Part[] {
  const jumps = scenario.routine ?? [{ ...scenario.jump, skips }];
  return jumps.map(({ skips, ...jump }) => ({
    jump: { ...jump, distance: 0 },
    speed: jump.distance / new Jump({ ...scenario, jump }).flightTime,
    skips,
  }));
}

/** What the start from rest is searched for: the first part's jump on the spot, or plain skips at a pace on the way to it. */
export function openingOf({ routine, auto, ...scenario }: Scenario): Scenario {
  const [{ jump }] = partsOf({ ...scenario, routine }, 0);
  if (opensItself(jump)) return { ...scenario, jump, ...(auto && { auto }) };
  const { gravity } = scenario.world;
  const suited = suitedJump(scenario.robot.shoulderHeight, gravity, 1);
  const period = Math.min(suited.period, OPENING.slower * turnTimeOf(jump));
  const height = Math.min(suited.height, heightOfFlight(CHANGE.mostFlight * period, gravity));
  return { ...scenario, jump: { ...jump, height, period, turns: 1, feet: undefined, style: {} } };
}

/** The skips that it takes to change gently. */
function skipsToChange(from: Omit<Part, 'skips'>, to: Omit<Part, 'skips'>, { world }: Scenario): number {
  const ofPace = Math.abs(Math.log(turnTimeOf(to.jump) / turnTimeOf(from.jump))) / CHANGE.pace;
  const ofSpeed = Math.abs(to.speed - from.speed) / (CHANGE.acceleration * world.gravity * to.jump.period);
  // Several turns are left by one more skip of their own, in which the hands begin to move over.
  const toLeave = Number(from.jump.turns > 1 && from.jump.turns !== to.jump.turns);
  return Math.max(1 + toLeave, Math.ceil(ofPace), Math.ceil(ofSpeed));
}

/**
 * Lays out parts after an opening, which takes the first part's first skips if it is not that part itself.
 * With `stretches`, a part that has too few skips gets more, and otherwise it is refused.
 */
export function sectionsOf<Kind extends Part>(
  opening: Kind,
  parts: readonly Kind[],
  scenario: Scenario,
  stretches = false,
): Section<Kind>[] {
  const last = parts[parts.length - 1];
  const exit = isAtEase(last) ? 0 : skipsToChange(last, { ...last, speed: 0 }, scenario);
  const isOwnOpening = parts[0] === opening;
  const lead = { part: opening, feet: BOTH, speed: 0, changing: SPIN_UP_SKIPS, steady: 1 };
  const sections = parts.map((part, i): Section<Kind> => {
    const { speed, jump } = part;
    const feet = isOnBothFeet(jump.feet) ? BOTH : (jump.feet as Landing[]);
    const changing = part === opening ? SPIN_UP_SKIPS : skipsToChange(parts[i - 1] ?? opening, part, scenario);
    const lent = (i === 0 && !isOwnOpening ? SPIN_UP_SKIPS + 1 : 0) + (part === last ? exit : 0);
    // A lone plain part may end before its rope is up to speed.
    const least = part === opening && part === last && !stretches ? 1 : lent + changing + 1 + feet.length;
    if (part.skips < least && !stretches) {
      const name = scenario.routine ? `Part ${i + 1} of the routine` : 'This gait';
      throw new InputError(
        `${name} needs at least ${least} skips, and has ${part.skips}: ${least - 1 - feet.length} go to starting, changing and stopping.`,
      );
    }
    const left = Math.max(least, part.skips) - lent - changing;
    // The cycle must come out even.
    const spare = Math.max(0, left - 1) % feet.length;
    return { part, feet, speed, changing: changing + spare, steady: left - spare };
  });
  const wayOut = { part: last, feet: BOTH, speed: 0, changing: exit, steady: 0 };
  return [...(isOwnOpening ? [] : [lead]), ...sections, ...(isAtEase(last) ? [] : [wayOut])];
}

/** Refuses, before any search, parts that have too few skips. */
export function requireRoom(scenario: Scenario, skips: number): void {
  const parts = partsOf(scenario, skips);
  const isOwnOpening = opensItself(parts[0].jump) && parts[0].speed === 0;
  sectionsOf(isOwnOpening ? parts[0] : { jump: openingOf(scenario).jump, speed: 0, skips }, parts, scenario);
}

export const countOf = (sections: readonly Pick<Section, 'changing' | 'steady'>[]): number =>
  sections.reduce((sum, { changing, steady }) => sum + changing + steady, 0);

/** With each cycle made once. It stands for all the others. */
export const shortened = <Kind extends Pick<Section, 'feet' | 'steady'>>(sections: readonly Kind[]): Kind[] =>
  sections.map((section) => ({ ...section, steady: Math.min(section.steady, 1 + section.feet.length) }));
