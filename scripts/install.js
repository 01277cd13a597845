// Lets `npm start`, `npm test` or `npm pack` be the first command typed in a fresh clone.
import { execSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';

const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

// `npm install` runs this too, when its lock file may be the newer for a moment.
const isNeeded = process.argv.includes('--if-missing')
  ? !existsSync('node_modules/vite')
  : modified('node_modules/.package-lock.json') < modified('package-lock.json');

// The npm that runs this hands down its flags, and scripts read its standard output.
if (isNeeded) execSync('npm ci --include=dev --ignore-scripts --no-dry-run --no-global', { stdio: [0, 2, 2] });
