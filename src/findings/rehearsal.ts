import { rounded, seconds, smallLength } from '../math/format.js';
import type { With } from './fields.js';

/** `skip` is the first that was missed. There is none if the skipping ended before any was. */
function missedSkips({ t, value, asked, skip }: With<'t' | 'value', { asked: number; skip?: number }>): string {
  const how =
    skip === undefined
      ? 'the skipping ended early'
      : `in skip ${skip}, which ended at ${seconds(t)}, the rope did not pass under both feet in the air`;
  return `${value} of ${asked} ${asked === 1 ? 'skip' : 'skips'} ${value === 1 ? 'was' : 'were'} missed: ${how}.`;
}

/** What can go wrong in a rehearsal, and the last three, which can lead to that. */
export const REHEARSAL_CHECKS = {
  touch: ({ part, t, count, skip }: With<'part' | 't', { count: number; skip: number }>) =>
    `The rope touched the robot ${count === 1 ? 'once,' : `${count} times, first`} on the ${part} at ${seconds(t)}, in skip ${skip}.`,
  'self-contact': ({ part, t, value, other }: With<'part' | 't' | 'value' | 'limit', { other: string }>) =>
    `The robot hit itself at ${seconds(t)}: ${part} went ${smallLength(-value)} into ${other}.`,
  abort: ({ t, reason }: With<'t', { reason: string }>) => `The controller gave up at ${seconds(t)}: ${reason}.`,
  'blow-up': ({ t }: With<'t'>) => `MuJoCo's simulation blew up at ${seconds(t)}, so the rehearsal ended there.`,
  fall: ({ t }: With<'t'>) => `The robot fell at ${seconds(t)}.`,
  'missed skips': missedSkips,
  'not still': ({ t }: With<'t'>) => `The robot was not standing still at the end, at ${seconds(t)}.`,
  'not done': ({ t }: With<'t'>) => `The controller had not said that it was done by ${seconds(t)}.`,
  /** These two are of a logged run. */
  'host abort': ({ t, text }: With<'t', { reason: string; text: string }>) => `At ${seconds(t)}: ${text}`,
  'cut short': ({ t, stage, by }: With<'t', { stage: string; by?: string }>) =>
    `The run was ${by ? `ended by ${by}` : 'killed'} at ${seconds(t)}, in the stage ${stage}.`,
  push: ({ t, value }: With<'t' | 'value'>) => `The robot was pushed at ${seconds(t)}, by ${rounded(value, 3)} m/s.`,
  snag: ({ t }: With<'t'>) => `The rope was caught at ${seconds(t)}.`,
  saturation: ({ part, t, value }: With<'part' | 't' | 'value'>) =>
    `From ${seconds(t)}, ${part} was asked for more than its motor has, for ${rounded(value, 2)} s in all.`,
};
