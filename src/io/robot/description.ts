// A robot as any format describes it: links and joints that refer to each other by name.
import type { Vec3 } from '../../math/spatial.js';
import type { ContactRules } from '../../robot/collision/model.js';
import type { Site } from '../../robot/imu.js';
import { combine, type Solid } from '../../robot/solid.js';
import type { Surface } from '../../robot/surfaces.js';
import type { ContactFilter, Joint, Primitive } from '../../robot/tree.js';
import type { Pose } from './pose.js';

export interface MeshForm {
  kind: 'mesh';
  /** The references to try, in turn. */
  files: string[];
  scale: Vec3;
  /** Applied before the scale. */
  shift?: Pose;
  /** In place of a file, the corners of a convex shape. */
  vertices?: number[];
}

export type Form = MeshForm | { kind: Primitive['kind'] | 'ellipsoid'; half: Vec3 };

export interface Geometry {
  role: Surface['role'];
  pose: Pose;
  form: Form;
  filter?: ContactFilter;
}

export interface LinkDescription extends Solid {
  name: string;
  geometries: Geometry[];
}

export interface JointDescription extends Partial<Omit<Joint, 'kind' | 'mimic' | 'index' | keyof Pose>> {
  name: string;
  /** Only the root may hang from the last three. */
  kind: Joint['kind'] | 'floating' | 'planar' | 'ball';
  parent: string;
  child: string;
  pose: Pose;
  /** Its type needs a range, but it has none. */
  lacksRange?: boolean;
  mimic?: { leader: string; multiplier: number; offset: number };
}

/** A constraint between links, beside the tree's joints. */
export interface Loop {
  name: string;
  links: string[];
}

export interface Description {
  name: string;
  links: LinkDescription[];
  joints: JointDescription[];
  loops: Loop[];
  contacts?: Omit<ContactRules, 'unread'>;
  /** Those that may be an IMU's. */
  sites?: Site[];
  /** What the reader had to assume. */
  notes: string[];
}

const MOST_NAMED = 6;

export const someOf = (names: readonly string[]): string =>
  names.slice(0, MOST_NAMED).join(', ') + (names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : '');

export const emptyLink = (name: string): LinkDescription => ({ name, ...combine([]), geometries: [] });
