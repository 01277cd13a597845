import { type Scenario, withRope } from './scenario.js';

/** What settled a rope's length: rope.length itself, or for `auto` the closed form, a saved state or a plan's search. */
export type RopeSource = 'given' | 'closed form' | 'saved state' | 'search';

/** The scenario as it was asked for, from a summary, whose own has the length resolved. */
export const askedScenario = ({ scenario, rope }: { scenario: Scenario; rope: { source: RopeSource } }): Scenario =>
  rope.source === 'given' ? scenario : withRope(scenario, { length: 'auto' });
