import type { Element } from '../xml.js';
import type { Value } from './values.js';

/** The properties, blocks and macros that are in force. A macro sees those of its caller. */
export class Scope {
  /** A property is worked out when it is first used. */
  readonly properties = new Map<string, () => Value>();
  readonly blocks = new Map<string, () => Element[]>();
  readonly macros = new Map<string, Element>();
  /** Those of the files that were included with `ns`. */
  readonly namespaces = new Map<string, Scope>();

  constructor(readonly parent?: Scope) {}

  get global(): Scope {
    return this.parent?.global ?? this;
  }

  /** What the nearest scope has. */
  find<Found>(pick: (scope: Scope) => Found | undefined): Found | undefined {
    return pick(this) ?? this.parent?.find(pick);
  }
}
