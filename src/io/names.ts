import leven from 'leven';
import { least } from '../math/numbers.js';

export function findName<Name extends string>(given: string, names: readonly Name[]): Name | undefined {
  return names.find((name) => name.toLowerCase() === given.trim().toLowerCase());
}

/** " Did you mean …?" for the name most like `given`, by its whole or its last part; empty when none is near. */
export function suggestion(given: string, names: readonly string[]): string {
  const lastPart = (name: string): string => name.slice(name.lastIndexOf('.') + 1);
  const typed = given.slice(0, 100).toLowerCase();
  const distance = (name: string): number =>
    Math.min(leven(typed, name.toLowerCase()), leven(lastPart(typed), lastPart(name).toLowerCase()) + 0.5);
  const nearest = least(names, distance);
  return distance(nearest) <= 1 + lastPart(typed).length / 3 ? ` Did you mean ${nearest}?` : '';
}
