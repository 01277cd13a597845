import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';

/** The plan.json of `skiprope plan hopper --skips 5`, in version 1. Never write it again: users have files like it. */
export const STORED_PLAN = gunzipSync(readFileSync('test/fixtures/plan-1.json.gz')).toString();
