import { InputError } from '../math/errors.js';
import { DEFAULT_POSES, EASINGS, type Poses } from '../model/jump/poses.js';
import { readChoice } from './names.js';
import { ranged, whole } from './scenario-keys.js';
import { isMapping, parseYaml } from './yaml.js';

const degrees = ranged('number', -180, 180);
const time = ranged('time', 0.001, 100);

const READERS: Record<string, (key: string, value: unknown) => unknown> = {
  version: whole(1, 1),
  legDegrees: degrees,
  armSwingDegrees: degrees,
  degrees,
  armLift: ranged('number', -1, 1),
  duration: time,
  period: time,
  easing: (key, value) => readChoice(key, value, Object.keys(EASINGS)),
};

function overlay(defaults: object, given: unknown, path: string): object {
  if (!isMapping(given)) throw new InputError(`${path} must hold keys and values, but is ${JSON.stringify(given)}.`);
  const merged: Record<string, unknown> = { ...defaults };
  for (const [name, value] of Object.entries(given)) {
    const key = readChoice(`A key of ${path}`, name, Object.keys(defaults));
    const standard = merged[key];
    merged[key] = isMapping(standard)
      ? overlay(standard, value, `${path}.${key}`)
      : READERS[key](`${path}.${key}`, value);
  }
  return merged;
}

/** Poses from YAML or JSON laid out as data/poses.json. What it leaves out keeps its default. */
export const parsePoses = (text: string): Poses =>
  overlay(DEFAULT_POSES, parseYaml(text, 'The poses file'), 'poses') as Poses;
