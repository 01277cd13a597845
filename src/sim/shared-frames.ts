// Times closer together than this, in seconds, share one frame.
const SAME_TIME = 1e-9;

/** Frames at rising times, from one pass through a simulation. */
export type FrameSource<Frame> = (times: Iterable<number>) => Iterable<Frame>;

/** Lets a watcher see frames at rising times of its own, in the same pass that serves whoever asks. */
export function watched<Frame>(source: FrameSource<Frame>, ownTimes: Iterable<number>, watch: (frame: Frame) => void) {
  return function* (askedTimes: Iterable<number>): Generator<Frame> {
    const pending: { isAsked: boolean; isOwn: boolean }[] = [];
    function* allTimes(): Generator<number> {
      const own = ownTimes[Symbol.iterator]();
      let next = own.next();
      for (const time of askedTimes) {
        for (; !next.done && next.value < time - SAME_TIME; next = own.next()) {
          pending.push({ isAsked: false, isOwn: true });
          yield next.value;
        }
        const isOwn = !next.done && next.value <= time + SAME_TIME;
        if (isOwn) next = own.next();
        pending.push({ isAsked: true, isOwn });
        yield time;
      }
      for (; !next.done; next = own.next()) {
        pending.push({ isAsked: false, isOwn: true });
        yield next.value;
      }
    }
    let served = 0;
    for (const frame of source(allTimes())) {
      const { isAsked, isOwn } = pending[served++];
      if (served === pending.length) served = pending.length = 0;
      if (isOwn) watch(frame);
      if (isAsked) yield frame;
    }
  };
}
