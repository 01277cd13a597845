// Which of a motion's skips make each segment of its reference.
import type { Gait } from '../../motion/gait.js';
import type { Segment } from '../../motion/reference.js';
import { landingOf, type WholeMotion } from '../arms/motion/whole-motion.js';
import { countOf, type Section, shortened } from './parts.js';

/** A clip's place among the skips, which for the stop is their number; and the same in the shortened motion. */
export interface Place {
  skip: number;
  shortened: number;
  /** For the last clip of a cycle: the skips in that. */
  closes?: number;
}

/** Of a section that has one: the two skips whose flights are the same, and between which the first cycle lies. */
export function cyclesOf(sections: readonly Section[]): { first: number; last: number }[] {
  return sections.flatMap(({ changing, steady, feet }, i) => {
    const first = countOf(sections.slice(0, i)) + changing;
    return steady > feet.length ? [{ first, last: first + feet.length }] : [];
  });
}

/** A cycle is made once less than its skips are. The last time is like it, but leads into what follows. */
export function placesOf(motion: WholeMotion): Segment<Place>[] {
  const { skips, sections } = motion;
  const direction = motion.jump.sense < 0 ? 'backward' : 'forward';
  const gaitOf = (places: Place[], period = skips[places[0].skip].jump.period): Gait => {
    const [{ skip }] = places;
    return {
      landings: places.map((place) => skips[place.skip].feet),
      period,
      stride: skips[skip].x - (skips[skip - 1]?.x ?? 0),
      turns: skips[skip].jump.passTimes.length,
      direction,
    };
  };
  const segment = (kind: Segment<Place>['kind'], clips: Place[], gait: Gait, repeats = 1): Segment<Place>[] =>
    clips.length > 0 ? [{ kind, gait, clips, repeats }] : [];
  const short = shortened(sections);
  const skipping = sections.flatMap(({ changing, steady, feet }, i) => {
    const [from, shortFrom] = [sections, short].map((each) => countOf(each.slice(0, i)));
    const run = (start: number, length: number, later = 0): Place[] =>
      Array.from({ length }, (_, n) => ({ skip: from + start + later + n, shortened: shortFrom + start + n }));
    const leading = run(0, changing + Math.min(1, steady));
    const opening = gaitOf(leading.slice(0, 1));
    const changes =
      i === 0
        ? [...segment('start', leading.slice(0, 1), opening), ...segment('change', leading.slice(1), opening)]
        : leading.flatMap((place) =>
            segment(
              'change',
              [place],
              gaitOf([place], landingOf(skips[place.skip]) - landingOf(skips[place.skip - 1])),
            ),
          );
    if (steady <= feet.length) return changes;
    const cycle = run(changing + 1, feet.length);
    const repeats = (steady - 1) / feet.length - 1;
    cycle[feet.length - 1].closes = feet.length;
    return [
      ...changes,
      ...segment('cycle', cycle, gaitOf(cycle), repeats),
      ...segment('change', run(changing + 1, feet.length, repeats * feet.length), gaitOf(cycle)),
    ];
  });
  const gait = { ...skipping[skipping.length - 1].gait, stride: 0 };
  return [...skipping, ...segment('stop', [{ skip: skips.length, shortened: countOf(short) }], gait)];
}
