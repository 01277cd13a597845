import type * as z from 'zod';
import type { KEYS, Key } from './keys.js';

type Input<Name extends Key> = z.input<(typeof KEYS)[Name]>;
type Links = Input<'robot.links'>;

type Values = { [Name in Key]: Input<Name> } & { [Name in keyof Links as `robot.links.${Name}`]: Links[Name] };
type Section = 'robot' | 'robot.handError' | 'robot.imu' | 'robot.scale' | 'jump' | 'jump.style' | 'rope' | 'world';

type After<Prefix extends string, Name> = Name extends `${Prefix}${infer Rest}` ? Rest : never;

/** The keys that begin with `Prefix`, each nested or dotted. */
type Named<Prefix extends string> = { readonly [Name in keyof Values as After<Prefix, Name>]?: Values[Name] } & {
  readonly [Name in Section as After<Prefix, Name>]?: Keys<`${Name}.`>;
};

type JointKey<Table extends 'robot.limits' | 'robot.motors'> =
  `${Table}.${string}.${keyof Input<Table>[string] & string}`;

/** Dotted keys with a joint pattern inside, such as `robot.motors.*_knee_joint.kp`. */
type Patterned<Prefix extends string> = {
  readonly [Name in JointKey<'robot.limits'> | JointKey<'robot.motors'> as After<Prefix, Name>]?: number | string;
};

// Patterned keys are index signatures, which neither a `Scenario` nor a plain record fits: hence the union.
type Keys<Prefix extends string> = Named<Prefix> | (Named<Prefix> & Patterned<Prefix>);

/**
 * Scenario keys, nested (`{ jump: { height: '8 cm' } }`) or dotted (`{ 'jump.height': 0.08 }`). An object literal is
 * checked key by key. A `Scenario` fits, and so does a `Record<string, unknown>`, which is checked when it is read.
 */
export type ScenarioInput = Keys<''>;
