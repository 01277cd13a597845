import { InputError } from '../../math/errors.js';
import { columnName, shown } from '../table.js';
import type { Layout, Marker } from './layout.js';

const MOST_LISTED = 60;
// From the grip inward, as the common marker sets name them.
const HAND_WORDS = ['hand', 'handle|grip', 'fin|finger|hand.+', 'wrist.*|wr[a-z]?'];

/** Without its subject, which Vicon and Motive put before a colon. */
const ownName = ({ name }: Marker): string => columnName(name.slice(name.lastIndexOf(':') + 1));

function listed(markers: Marker[]): string {
  const names = markers.slice(0, MOST_LISTED).map(({ name }) => shown(name));
  const rest = markers.length - names.length;
  return `${names.join(', ') || 'none'}${rest > 0 ? ` and ${rest} more` : ''}`;
}

/** The markers of the first test that any passes, which must be just one. */
function only(
  { sheet, markers }: Layout,
  option: string,
  sought: string,
  tests: ((marker: Marker) => boolean)[],
): Marker {
  const found = tests.map((test) => markers.filter(test)).find(({ length }) => length > 0) ?? [];
  if (found[0]?.twice) throw new InputError(`${sheet.source}: the column ${shown(found[0].twice)} is there twice.`);
  if (found.length === 1) return found[0];
  const problem =
    found.length > 0 ? `more than one marker for ${sought} (${listed(found)})` : `no marker for ${sought}`;
  throw new InputError(`${sheet.source} has ${problem}. Give ${option} one of: ${listed(markers)}.`);
}

export function markerNamed(layout: Layout, option: string, given: string): Marker {
  const name = columnName(given);
  return only(layout, option, `"${shown(given)}"`, [
    (marker) => marker.name === given,
    (marker) => columnName(marker.name) === name.replace(/[_.]$/, ''),
    (marker) => ownName(marker) === name,
  ]);
}

/** The marker that was named, or else the one whose name says that it is on this hand. */
export function handMarker(layout: Layout, side: 'left' | 'right', given?: string): Marker {
  if (given !== undefined) return markerNamed(layout, `--${side}`, given);
  const sideWord = `(${side}|${side[0]})`;
  const tests = HAND_WORDS.map((words) => {
    const pattern = new RegExp(`^(${sideWord}[_.]?(${words})|(${words})[_.]?${sideWord})$`);
    return (marker: Marker): boolean => pattern.test(ownName(marker));
  });
  return only(layout, `--${side}`, `the ${side} hand`, [({ name }) => columnName(name) === `${side}_hand`, ...tests]);
}
