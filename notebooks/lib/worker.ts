// Runs the functions that a page's cells send it. It keeps the latest result, with the job that gave it.
import * as library from 'skiprope';
import { type Loaded, load } from './load.ts';
import type { Answer, Description, Job, Live, News, Question, ToWorker } from './messages.ts';
import { readOption } from './options.ts';
import { shelve, unshelve } from './shelf.ts';

const { InputError, parsePlan, planJson } = library;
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

const readOptions = (options: Job['options']): Record<string, number | string> =>
  Object.fromEntries(options.map(({ option, text }) => [option.name, readOption(option, text)]));

let reportedAt = 0;
function onProgress(activity: string, share: number): void {
  if (performance.now() - reportedAt < PROGRESS_INTERVAL) return;
  reportedAt = performance.now();
  send({ activity, share });
}

/** Plans as `skiprope plan` does. The plan is kept, so that a reload or another page need not make it again. */
async function planOf(inputs: Job['inputs'], { robot, scenario }: Loaded, skips?: number): Promise<library.Plan> {
  const tag = JSON.stringify([import.meta.env.SERVED_SINCE, inputs, skips]);
  const kept = await unshelve<string>('plan', tag);
  if (kept) return parsePlan(kept);
  // A motion too long to record is refused before the search.
  if (robot && skips) library.frameTimes({ duration: skips * scenario.jump.period });
  const options = { skips, suggest: false, onProgress };
  const plan = robot ? await library.planRobot({ robot, scenario }, options) : library.planSkipping(scenario, options);
  await shelve('plan', tag, planJson(plan));
  return plan;
}

const loaded = latestOf(load);

async function contextOf({ inputs, options }: Job, more: Job['options'] = []) {
  const given = await loaded(inputs);
  return {
    ...given,
    ...readOptions([...options, ...more]),
    onProgress,
    /** The page's scenario and robot, with some keys changed. */
    loadWith: (keys: Job['inputs']) => load({ ...inputs, ...keys }),
    async makePlan(skips?: number) {
      const plan = await planOf(inputs, given, skips);
      send({ planned: plan.summary.scenario });
      return plan;
    },
    /** Shows something on the page while the work goes on. */
    showLive: (live: Live) => send({ live }),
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
      const { scenario, robot, packages = [] } = await loaded(question.inputs);
      return { scenario, notes: robot?.assumptions ?? [], packages } satisfies Description;
    }
    case 'result':
      return (await resultOf(question.job))?.summary?.scenario ?? (await loaded(question.job.inputs)).scenario;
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
