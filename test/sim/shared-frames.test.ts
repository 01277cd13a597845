import { expect, test } from 'vitest';
import { watched } from '../../src/sim/shared-frames.js';

test.each([
  ['one by one', (times) => times],
  ['all at once', (times) => [...times]],
])('one pass that reads its times %s serves both the asker and the watcher', (_, read) => {
  const [stepped, seen] = [[], []];
  function* source(times) {
    for (const time of read(times)) {
      stepped.push(time);
      yield time;
    }
  }
  expect([...watched(source, [0, 0.1 * 3, 0.5, 2], (time) => seen.push(time))([0.2, 0.3, 1])]).toEqual([0.2, 0.3, 1]);
  expect(seen).toEqual([0, 0.3, 0.5, 2]);
  expect(stepped).toEqual([0, 0.2, 0.3, 0.5, 1, 2]);
});
