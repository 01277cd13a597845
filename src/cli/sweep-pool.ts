import { availableParallelism } from 'node:os';
import { Tinypool } from 'tinypool';
import { caseValues } from '../io/scenario/sweep-axes.js';
import { casesOf, type SweepAxis, type SweepRow } from '../plan/sweep.js';
import { neighboursOf } from '../plan/sweep-order.js';
import type { KeptCases } from './kept-cases.js';
import { progressLine } from './progress.js';
import type { SweepJob, SweepTask, TaskResult } from './sweep-worker.js';

const CASES_PER_TASK = { model: 25, plan: 1 };

/** Lends a job threads that run cases: so many at most, and no more than there are cores. */
export async function withWorkers<Result>(
  most: number,
  job: (run: (task: SweepTask) => Promise<TaskResult>, threads: number) => Promise<Result>,
): Promise<Result> {
  const threads = Math.min(most, availableParallelism());
  const filename = new URL('./sweep-worker.js', import.meta.url).href;
  const pool = new Tinypool({ filename, minThreads: threads, maxThreads: threads });
  try {
    return await job((task) => pool.run(task), threads);
  } finally {
    await pool.destroy();
  }
}

/** The rows in order: all of them, or those that were finished when `interrupted` came. */
export function runCases(
  job: SweepJob,
  axes: readonly SweepAxis[],
  workers: number,
  interrupted: Promise<unknown>,
  kept?: KeptCases,
): Promise<SweepRow[]> {
  const [count, size] = [casesOf(axes), CASES_PER_TASK[job.using]];
  const tasks = Math.ceil(count / size);
  const neighbours = job.using === 'plan' ? neighboursOf(axes) : [];
  const [first, followers] = [[] as number[], Array.from({ length: tasks }, (): number[] => [])];
  for (let task = 0; task < tasks; task++) (followers[neighbours[task] ?? -1] ?? first).push(task);
  return withWorkers(Math.min(workers, tasks), async (run) => {
    const progress = progressLine();
    const finished: SweepRow[][] = [];
    let [done, isOver] = [0, false];
    const runFrom = async (task: number, seed?: SweepTask['seed']): Promise<unknown> => {
      const cases = Array.from({ length: Math.min(size, count - task * size) }, (_, i) =>
        caseValues(axes, task * size + i),
      );
      const result = await run({ job, cases, seed });
      if (isOver) return;
      if (kept) result.rows[0].folder = result.plan ? await kept.write(task, result.plan) : '';
      finished[task] = result.rows;
      progress.update(`Sweeping ${count} cases`, ++done / tasks);
      return Promise.all(followers[task].map((next) => runFrom(next, result.seed)));
    };
    try {
      await Promise.race([Promise.all(first.map((task) => runFrom(task))), interrupted]);
      return finished.flat();
    } finally {
      isOver = true;
      progress.finish();
    }
  });
}
