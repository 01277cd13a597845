import {
  centimetres,
  centimetresDown,
  type JumpChoice,
  jumpName,
  metres,
  rounded,
  roundedUp,
  seconds,
  smallLength,
} from '../math/format.js';
import type { With } from './fields.js';

const turning = (cadence: number): string => `${rounded(cadence, 3)} turns a second`;

const CASES = { checked: 'checked ropes, floors and hands', unseen: 'unseen cases' };
const SOUGHT = { loop: 'a hand loop', swing: 'a swing from rest' };
const ENDINGS = { infeasible: 'stalled', 'out of iterations': 'ran out of iterations' };

/** `height` is that of the hands' loop, and `rise` how far it is above the shoulders. */
type Misfit = With<'value', { bulge: number; height: number; rise: number }>;
type Search = { sought: keyof typeof SOUGHT; status: keyof typeof ENDINGS; misses: { cost: string; text: string }[] };

/** The checks of a plan's hands and ropes, what bears on their failure, and what was tried instead. */
export const PLAN_CHECKS = {
  'arm reach': ({ t, value }: With<'t' | 'value'>) =>
    `The hands go ${smallLength(value)} outside the arms' reach at t = ${seconds(t)}.`,
  'hand speed': ({ value, limit }: With<'value' | 'limit'>) =>
    `The hands move at ${roundedUp(value)} m/s, over robot.maxHandSpeed (${limit} m/s).`,
  'hand acceleration': ({ value, limit }: With<'value' | 'limit'>) =>
    `The hands accelerate at ${roundedUp(value)} m/s², over robot.maxHandAcceleration (${limit} m/s²).`,
  passes: ({ value, limit }: With<'value' | 'limit'>) => `The rope passes the feet ${value} times, not ${limit}.`,
  'near miss': ({ part, t, value, limit }: With<'part' | 't' | 'value' | 'limit'>) =>
    `The rope misses the ${part} by only ${centimetresDown(value)} at t = ${seconds(t)}; ${centimetres(limit)} is the least that counts.`,
  'failed cases': ({ value, count, kind }: With<'value', { count: number; kind: keyof typeof CASES }>) =>
    `${value} of the ${count} ${CASES[kind]} ${value === 1 ? 'fails' : 'fail'}.`,

  'short flight': ({ value, limit, passes }: With<'value' | 'limit', { passes: number }>) =>
    `The flight is too short: it lasts ${seconds(value)}, and the rope's ${passes} passes span ${seconds(limit)}.`,
  'slow rope': ({ value, limit, cadence, locks }: With<'value' | 'limit', { cadence: number; locks: boolean }>) =>
    `At ${turning(cadence)} the rope ${locks ? 'goes slack overhead' : 'does not keep turning'}. It is flung outward at ${rounded(value, 2)} ` +
    `times gravity, and below about ${limit} a rope is too slow to stay taut: shorten jump.period.`,
  'rope length': ({ value, bulge, height, rise }: Misfit) =>
    `The rope of ${metres(value)} is too ${bulge < height ? 'short' : 'long'}: it bulges ${metres(bulge)} from hands that circle ` +
    `${metres(height)} above the floor, ${centimetres(Math.abs(rise))} ${rise < 0 ? 'below' : 'above'} the shoulders.`,
  'no lock': ({ cadence, binding }: { cadence: number; binding: string[] }) =>
    `No hand loop was found that keeps the rope turning at ${turning(cadence)}. The best is at or past ${binding.join(' and ')}.`,
  'no clear loop': ({ height, flightTime }: { height: number; flightTime: number }) =>
    `The rope keeps turning with the hands, but no loop was found that clears the body with a jump of ${centimetres(height)} and ${seconds(flightTime)}.`,
  search: ({ sought, status, misses }: Search) =>
    `The search for ${SOUGHT[sought]} ${ENDINGS[status]}. In its best, ${misses.map(({ text }) => text).join('; ')}.`,
  'guessed swing': () =>
    'That loop was not worth a search for its swing, so the check below starts it with a first guess.',

  'other jumps': ({ jumps }: { jumps: JumpChoice[] }) =>
    `These jumps were planned too, and fail as well: ${jumps.map(jumpName).join(', ')}.`,
};
