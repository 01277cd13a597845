import fc from 'fast-check';
import { afterAll } from 'vitest';
import { removeWorkspaces } from './cli.js';

fc.configureGlobal({ seed: 20_261_225, numRuns: 60 });
afterAll(removeWorkspaces);
