// Each planned case of a sweep starts from a neighbour's result. Which one depends on the axes alone, so the rows are
// the same however many cases run at once.
import { casesOf, type SweepAxis } from './sweep.js';

/** For each value of an axis, the place of the next one towards its median. Names have no neighbours. */
function stepsInward({ values }: SweepAxis): (number | undefined)[] {
  if (values.some((value) => typeof value !== 'number')) return values.map(() => undefined);
  const rising = [...values.keys()].sort((a, b) => Number(values[a]) - Number(values[b]));
  const middle = (values.length - 1) >> 1;
  const steps: (number | undefined)[] = Array(values.length);
  for (const [rank, place] of rising.entries())
    steps[place] = rank === middle ? undefined : rising[rank + Math.sign(middle - rank)];
  return steps;
}

/** For each case, the one that it starts from. Those in the middle of the sweep start from nothing. */
export function neighboursOf(axes: readonly SweepAxis[]): (number | undefined)[] {
  const inward = axes.map(stepsInward);
  return Array.from({ length: casesOf(axes) }, (_, index) => {
    // The last axis changes fastest.
    for (let axis = axes.length - 1, stride = 1; axis >= 0; stride *= axes[axis--].values.length) {
      const place = Math.floor(index / stride) % axes[axis].values.length;
      const next = inward[axis][place];
      if (next !== undefined) return index + (next - place) * stride;
    }
    return undefined;
  });
}
