import { parseDocument } from 'yaml';
import { InputError } from '../math/errors.js';

export const MOST_YAML_BYTES = 100_000;

/** Reads YAML, and so JSON too. `source` names the text in messages. */
export function parseYaml(text: string, source: string): unknown {
  if (text.length > MOST_YAML_BYTES) {
    throw new InputError(`${source} has ${text.length} characters; the limit is ${MOST_YAML_BYTES}.`);
  }
  try {
    const parsed = parseDocument(text.replace(/\r\n?/g, '\n'), { merge: true, logLevel: 'error' });
    // To the library an unknown tag is only a warning, but dropping the tag of `!cm 10` changes the value.
    const [fault] = [...parsed.errors, ...parsed.warnings.filter(({ code }) => code === 'TAG_RESOLVE_FAILED')];
    if (fault) throw fault;
    const document = parsed.toJS();
    // An alias inside its own anchor makes a loop, which this refuses.
    JSON.stringify(document);
    return document;
  } catch (error) {
    throw new InputError(
      `${source} is not valid YAML or JSON: ${(error as Error).message.split('\n')[0].replace(/:$/, '.')}`,
    );
  }
}

export const isMapping = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
