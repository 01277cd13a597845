import { execFileSync } from 'node:child_process';

export default () => void execFileSync(process.execPath, ['scripts/build-kernel.js'], { stdio: 'inherit' });
