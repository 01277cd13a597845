// Runs the functions that a page's cells send it. It keeps the latest result, with the job that gave it.
import * as library from 'skiprope';
import { type Loaded, load } from './load.ts';
import type { Answer, Description, Job, News, Question, ToWorker } from './messages.ts';
import { shelve, unshelve } from './shelf.ts';

const { InputError, parsePlan, parseQuantity, planJson } = library;
const PROGRESS_INTERVAL = 100;

const send = (message: News | Answer): void => postMessage(message);
let orders: unknown[] = [];

/** A cell's function, with the library's names in scope. Its source comes from the notebook, never from an input. */
const revive = (source: string) => new Function(...Object.keys(library), `return ${source}`)(...Object.values(library));

function latestOf<Given, Value>(make: (given: Given) => Promise<Value>): (given: Given) => Promise<Value> {
  let latest: { tag: string; value: Value } | undefined;
  return async (given) => {
    const tag = JSON.stringify(given);
    if (latest?.tag !== tag) latest = { tag, value: await make(given) };
    return latest.value;
  };
}

function readOptions(options: Job['options']): Record<string, number | string> {
  const entries = Object.entries(options).map(([name, { text, kind }]) => {
    if (kind !== 'count') return [name, kind ? parseQuantity(name, text, kind) : text];
    if (/^\d+$/.test(text)) return [name, Number(text)];
    throw new InputError(`${name} is "${text}", but must be a whole number.`);
  });
  return Object.fromEntries(entries);
}

let reportedAt = 0;
function onProgress(activity: string, share: number): void {
  if (performance.now() - reportedAt < PROGRESS_INTERVAL) return;
  reportedAt = performance.now();
  send({ activity, share });
}

/** Plans as `skiprope plan` does. The plan is kept, so that a reload or another page need not make it again. */
async function planOf(inputs: Job['inputs'], { robot, scenario }: Loaded, skips: number): Promise<library.Plan> {
  const tag = JSON.stringify([import.meta.env.SERVED_SINCE, inputs, skips]);
  const kept = await unshelve<string>('plan', tag);
  if (kept) return parsePlan(kept);
  const options = { skips, suggest: false, onProgress };
  const plan = robot ? library.planWholeBody({ robot, scenario }, options) : library.planSkipping(scenario, options);
  await shelve('plan', tag, planJson(plan));
  return plan;
}

const loaded = latestOf(load);

async function contextOf({ inputs, options }: Job, more: Job['options'] = {}) {
  const given = await loaded(inputs);
  return {
    ...given,
    ...readOptions({ ...options, ...more }),
    onProgress,
    makePlan: (skips: number) => planOf(inputs, given, skips),
    /** Shows something on the page while the work goes on. */
    showLive: (live: unknown) => send({ live }),
    /** What the page has asked for since the last call. They arrive only while the function awaits. */
    takeOrders: () => orders.splice(0),
  };
}

const resultOf = latestOf(async (job: Job) => {
  orders = [];
  return revive(job.compute)(await contextOf(job));
});

async function answer(question: Question): Promise<unknown> {
  switch (question.ask) {
    case 'description': {
      const { scenario, robot } = await loaded(question.inputs);
      return { scenario, notes: robot?.assumptions ?? [] } satisfies Description;
    }
    case 'result':
      return void (await resultOf(question.job));
    case 'view':
      return revive(question.view)(await resultOf(question.job), await contextOf(question.job, question.options));
  }
}

addEventListener('message', async ({ data }: MessageEvent<ToWorker>) => {
  if ('order' in data) return void orders.push(data.order);
  try {
    send({ value: await answer(data) });
  } catch (error) {
    if (!(error instanceof InputError)) console.error(error);
    send({ refusal: error instanceof InputError ? error.message : `The computation failed. ${error}` });
  }
});
