import * as z from 'zod';
import { InputError } from '../../math/errors.js';
import { rounded } from '../../math/format.js';
import { MOST_SAMPLES_PER_CUTOFF, smoothed } from '../../math/smoothing.js';
import { ROPE_DIRECTIONS, type RopeSpec, senseOf } from '../../model/scenario.js';
import {
  type Capture,
  DEFAULT_CUTOFF,
  DEFAULT_MAX_GAP,
  LATEST_TIME,
  type LengthUnit,
  METRES_IN,
  SECONDS_IN,
  type TimeUnit,
  type UpAxis,
} from '../../sim/capture.js';
import type { HandTable } from '../../sim/hands.js';
import { skippingSpan, stageAt } from '../../sim/skipping.js';
import { mapping, text as name, oneOf, ranged, read } from '../schemas.js';
import { readings, shown } from '../table.js';
import { CAPTURE_READERS } from './formats.js';
import { align, likelyUp, withZUp } from './frame.js';
import { bridgeGaps, seenRows } from './gaps.js';
import { recordedJump } from './jump.js';
import { type Layout, unitNamed } from './layout.js';
import { handMarker, markerNamed } from './markers.js';
import { refuseOtherFormats } from './other-formats.js';
import { ownBodyReader } from './own-body.js';
import { plainLayout } from './plain.js';
import { checkSeconds, readSamples, samplesAt, type Track, usualStep } from './samples.js';
import { wellTimed } from './stamps.js';

/** The options of `simulate --hands`, as docs/capture.md describes them. */
export interface HandOptions {
  /** A marker's name, or the prefix of three columns. */
  left?: string;
  right?: string;
  /** Where the file's header does not say. */
  units?: LengthUnit;
  timeUnits?: TimeUnit;
  up?: UpAxis;
  align?: boolean;
  /** The cutoff in Hz, or 0 for none. */
  smooth?: number;
  /** In seconds. */
  maxGap?: number;
  /** Markers that give the jump. */
  soles?: string;
  pelvis?: string;
  /** When the scenario's jump leaves the floor. */
  takeOff?: number;
  /** The scenario's `rope.direction`, which says in which sweep of the hands the rope passes the feet. */
  direction?: RopeSpec['direction'];
}

export const HAND_OPTIONS = z
  .object({
    left: name,
    right: name,
    units: oneOf(Object.keys(METRES_IN) as LengthUnit[]),
    timeUnits: oneOf(Object.keys(SECONDS_IN) as TimeUnit[]),
    up: oneOf<UpAxis>(['z', 'y']),
    align: z.boolean('but must be true or false'),
    smooth: ranged('frequency', 0, 1000),
    maxGap: ranged('time', 0, 1000),
    soles: name,
    pelvis: name,
    takeOff: ranged('time', -LATEST_TIME, LATEST_TIME),
    direction: oneOf(ROPE_DIRECTIONS),
  })
  .partial();

function layoutOf(text: string, source: string): Layout {
  const all = readings(text, source);
  for (const { sheet, head } of all) {
    for (const reader of CAPTURE_READERS) {
      const layout = reader(sheet, head);
      if (layout) return layout;
    }
  }
  return plainLayout(all);
}

/** The one unit that a header gives for some columns, if it gives any. */
function statedUnit<Unit extends string>(
  spellings: (string | undefined)[],
  known: Record<Unit, number>,
  source: string,
): Unit | undefined {
  const units = new Set(spellings.flatMap((text) => (text?.trim() ? [unitNamed(text) ?? shown(text.trim())] : [])));
  const [unit] = units;
  if (unit === undefined || (units.size === 1 && Object.hasOwn(known, unit))) return unit as Unit | undefined;
  throw new InputError(
    `${source} gives ${[...units].map((text) => `"${text}"`).join(' and ')} where one unit is needed: ${Object.keys(known).join(', ')}.`,
  );
}

function smoothTracks(t: Float64Array, tracks: Track[], cutoff: number): Track[] {
  if (cutoff === 0) return tracks;
  const lowest = 1 / usualStep(t) / MOST_SAMPLES_PER_CUTOFF;
  if (cutoff < lowest)
    throw new InputError(
      `--smooth is ${cutoff} Hz, but at this file's rate must be 0 or over ${rounded(lowest, 3)} Hz.`,
    );
  return tracks.map((track) => track.map((values) => smoothed(t, values, cutoff)));
}

function checkOptions({ soles, pelvis, takeOff, up, align }: HandOptions, hasOwnBody: boolean, source: string): void {
  if ((soles ?? pelvis) !== undefined && takeOff !== undefined)
    throw new InputError('--take-off and a marker both give the jump. Keep one.');
  if (hasOwnBody && ((soles ?? pelvis ?? takeOff) !== undefined || up === 'y' || align)) {
    throw new InputError(
      `${source} brings its own body, in the robot's frame, so it takes none of --align, --up y, --soles, --pelvis and --take-off.`,
    );
  }
}

/** Reads hands from a CSV file, or from a TRC, Motive, Vicon or Qualisys export. `source` names the file in messages. */
export function parseHands(text: string, options?: HandOptions): HandTable;
export function parseHands(text: string, source?: string, options?: HandOptions): HandTable;
export function parseHands(text: string, second?: string | HandOptions, third: HandOptions = {}): HandTable {
  const source = typeof second === 'string' ? second : 'The hands file';
  const options = read('options', mapping(HAND_OPTIONS), typeof second === 'object' ? second : third);
  refuseOtherFormats(text, source);
  const layout = layoutOf(text, source);
  const { format, usual } = layout;
  const ownBody = ownBodyReader(layout);
  checkOptions(options, ownBody !== undefined, source);

  const [left, right] = [handMarker(layout, 'left', options.left), handMarker(layout, 'right', options.right)];
  if (left === right) throw new InputError(`--left and --right are both ${shown(left.name)}.`);
  const [soles, pelvis] = (['soles', 'pelvis'] as const).map((key) =>
    options[key] === undefined ? undefined : markerNamed(layout, `--${key}`, options[key]),
  );
  const markers = [left, right, soles, pelvis].filter((marker) => marker !== undefined);
  const names = markers.map((marker) => marker.name);

  const headerUnits = statedUnit(
    markers.flatMap((marker) => marker.units),
    METRES_IN,
    source,
  );
  const headerTimeUnits = statedUnit([layout.time ? layout.time.unit : 's'], SECONDS_IN, source);
  const units = headerUnits ?? options.units ?? usual.units;
  const timeUnits = headerTimeUnits ?? options.timeUnits;
  const overruled = [
    { option: '--units', given: options.units, header: headerUnits },
    { option: '--time-units', given: options.timeUnits, header: headerTimeUnits },
  ].flatMap(({ option, given, header }) => (given && header && given !== header ? [{ option, given, header }] : []));

  const { samples, facts } = readSamples(layout, markers, timeUnits ?? 's', ownBody?.visit);
  const { samples: all, facts: timing } = wellTimed(samples, layout);
  if (!timeUnits) checkSeconds(all, source);
  const seen = samplesAt(all, seenRows(all, names, source));
  const gaps = bridgeGaps(seen, names, options.maxGap ?? DEFAULT_MAX_GAP, source);
  const { t, lines } = seen;
  let { tracks } = seen;

  for (const values of tracks.flat()) for (let row = 0; row < t.length; row++) values[row] *= METRES_IN[units];
  const up = options.up ?? (format === 'CSV' ? usual.up : likelyUp(tracks, usual.up));
  if (up === 'y') tracks = tracks.map(withZUp);
  const cutoff = options.smooth ?? (format === 'CSV' ? 0 : DEFAULT_CUTOFF);
  tracks = smoothTracks(t, tracks, cutoff);
  const alignment = options.align ? align(tracks) : undefined;

  const [soleTrack, pelvisTrack] = [soles, pelvis].map(
    (marker) => marker && { name: marker.name, track: tracks[markers.indexOf(marker)] },
  );
  const recorded = (soles ?? pelvis) && recordedJump(t, { soles: soleTrack, pelvis: pelvisTrack }, source);
  const own = ownBody?.result(lines, METRES_IN[units]);
  const skipping = own?.stages
    ? undefined
    : skippingSpan(
        { t, left: tracks[0], right: tracks[1] },
        { jump: recorded?.jump, takeOff: options.takeOff },
        senseOf(options),
      );
  const stages = own?.stages ?? (skipping && Array.from(t, (time) => stageAt(skipping, { t: time })));
  const capture: Capture = {
    format,
    left: names[0],
    right: names[1],
    units,
    unitsFrom: (headerUnits && 'header') ?? (options.units && 'option') ?? 'default',
    up,
    overruled,
    ...facts,
    ...timing,
    cutoff,
    gaps,
    trimmed: { start: t[0] - all.t[0], end: all.t[all.t.length - 1] - t[t.length - 1] },
    ...(alignment && { alignment }),
    ...(options.takeOff !== undefined && { takeOff: options.takeOff }),
    ...(recorded && { jump: recorded.jump }),
    ...(skipping && { skipping }),
  };
  return { t, lines, left: tracks[0], right: tracks[1], body: (recorded ?? own)?.body, stages, capture };
}
