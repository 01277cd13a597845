import { Field } from '../src/sim/kernel/layout';
import { all, pick, zero } from './lanes';
import { add, get, isHalf, links, middle, nodeAt, set } from './pack';

/** Sets where the rope's middle is about the hands, seen from the side. Gives the lanes in which it changed sides. */
export function locateMiddle(lanes: v128): v128 {
  // Half a rope has the same x and z on its other side.
  const right = nodeAt(0);
  const left = nodeAt(isHalf ? 0 : links);
  const first = nodeAt(middle());
  const second = isHalf ? first : nodeAt(links - middle());
  const behind = (right.x + left.x - first.x - second.x) * all(0.5);
  const crossed = lanes & v128.xor(behind < zero(), get(Field.behind) < zero());
  set(Field.behind, lanes, behind);
  set(Field.below, lanes, (right.z + left.z - first.z - second.z) * all(0.5));
  return crossed;
}

/** After a step. With the laps, the angle needs no unwrapping. */
export function followMiddle(lanes: v128): void {
  const crossed = locateMiddle(lanes);
  add(Field.laps, crossed & (get(Field.below) < zero()), pick(get(Field.behind) < zero(), all(1), all(-1)));
}
