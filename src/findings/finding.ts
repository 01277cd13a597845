// A check is an entry in a table: its name, and a function from the fields that it gives to its sentence.
import { metres } from '../math/format.js';
import { BODY_CHECKS } from './body.js';
import type { Fields, With } from './fields.js';
import { MODEL_CHECKS } from './model.js';
import { PLAN_CHECKS } from './plan.js';
import { REHEARSAL_CHECKS } from './rehearsal.js';
import { SIM_CHECKS } from './sim.js';

export const CHECKS = {
  ...MODEL_CHECKS,
  ...SIM_CHECKS,
  ...PLAN_CHECKS,
  ...BODY_CHECKS,
  ...REHEARSAL_CHECKS,
  interrupted: ({ value, limit }: With<'value' | 'limit'>) =>
    `The sweep was interrupted after ${value} of its ${limit} cases.`,
  /** One case of many whose input was refused, with the error's message. */
  refused: ({ message }: { message: string }) => message,
  /** A problem of a stored plan that has no findings. */
  untyped: ({ message }: { message: string }) => message,
};

type Checks = typeof CHECKS;
type FieldsOf<Sentence> = Sentence extends (fields: infer Own) => string ? Own : never;

/** Which of several cases a finding is of. */
interface Case {
  /** Of a plan's ropes, floors and hands. */
  variant?: string;
  /** Of a comparison. */
  armLength?: number;
  /** It is of the first of so many cases of a sweep, which all fail. */
  firstOf?: number;
  /** It is of a plan's rehearsal, and not of its checks. */
  inRehearsal?: boolean;
  /** It is of the way out of this part of a routine, counted from 1. The opening skips are 0. */
  stoppedIn?: number;
}

/** One thing that fails, or that bears on a failure, as plain data. */
export type Finding = Partial<Fields> &
  Case &
  { [Check in keyof Checks]: { check: Check } & FieldsOf<Checks[Check]> }[keyof Checks];

export function sentenceOf(finding: Finding): string {
  const { check, variant, armLength, firstOf, inRehearsal, stoppedIn } = finding;
  return [
    firstOf && `None of the ${firstOf} cases works. The first:`,
    armLength && `With arms of ${metres(armLength)}:`,
    inRehearsal && 'In rehearsal:',
    stoppedIn !== undefined && `When told to stop in ${stoppedIn ? `part ${stoppedIn}` : 'the opening skips'}:`,
    variant && `With ${variant}:`,
    (CHECKS[check] as (fields: Finding) => string)(finding),
  ]
    .filter(Boolean)
    .join(' ');
}

/** Those without a time come first. */
export function inTimeOrder<Each extends Finding>(
  findings: readonly Each[],
  timeOf = ({ t }: Each): number | undefined => t,
): Each[] {
  const key = (finding: Each): number => timeOf(finding) ?? -Number.MAX_VALUE;
  return findings.toSorted((a, b) => key(a) - key(b));
}
