export { runSweepTask as default } from '../io/sweep-files.js';
