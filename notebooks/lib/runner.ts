import type { Answer, News, Question } from './messages.ts';

/** A worker that is asked one question at a time, and can be stopped in the middle of one. */
export class Runner {
  #worker: Worker | undefined;
  #settle: ((answer: Answer) => void) | undefined;
  #isWanted = (): boolean => true;
  #queue: Promise<unknown> = Promise.resolve();
  readonly #hear: (news: News) => void;

  constructor(hear: (news: News) => void) {
    this.#hear = hear;
  }

  /** Gives nothing if, when its turn comes or its answer does, the question is no longer wanted. */
  ask(question: Question, isWanted: () => boolean): Promise<Answer | undefined> {
    const asking = this.#queue.then(async () => {
      if (!isWanted()) return undefined;
      const answer = await new Promise<Answer>((settle) => {
        this.#settle = settle;
        this.#worker ??= this.#start();
        this.#isWanted = isWanted;
        this.#worker.postMessage(question);
      });
      this.#settle = undefined;
      return isWanted() ? answer : undefined;
    });
    this.#queue = asking;
    return asking;
  }

  order(order: unknown): void {
    this.#worker?.postMessage({ order });
  }

  /** Ends the worker if it is busy with a question that is no longer wanted. The next question starts another. */
  abandon(): void {
    if (this.#settle && !this.#isWanted()) this.#end('Abandoned.');
  }

  #end(refusal: string): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#settle?.({ refusal });
  }

  #start(): Worker {
    const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    worker.onmessage = ({ data }: MessageEvent<News | Answer>) => {
      if ('value' in data || 'refusal' in data) this.#settle?.(data);
      else if (this.#isWanted()) this.#hear(data);
    };
    worker.onerror = ({ message = 'Is `npm run notebooks` still running?' }) =>
      this.#end(`The worker stopped. ${message}`);
    return worker;
  }
}
