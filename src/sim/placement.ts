// Whether recorded hands are where a robot could hold them, and which option would put them there.
import { InputError } from '../math/errors.js';
import { degrees, metres, rounded } from '../math/format.js';
import { least, mean } from '../math/numbers.js';
import { distance, scale, type Vec3 } from '../math/spatial.js';
import { reachOf, type Scenario } from '../model/scenario.js';
import { type LengthUnit, METRES_IN } from './capture.js';
import type { HandTable } from './hands.js';

// In metres: the hands of anything from a small robot to a tall person.
const HAND_HEIGHT = { lowest: 0.15, highest: 2.5 };
const HAND_DISTANCE = { least: 0.1, most: 3 };
// As a share of the shoulders' height.
const USUAL_HEIGHT = 0.8;
// Hands further than this from the robot's own place, in reaches and in radians, are in a laboratory's frame.
const ALIGNED = { offset: 0.5, angle: 0.35 };

type Hands = Pick<HandTable, 'left' | 'right'>;

export const meanHands = ({ left, right }: Hands): Vec3[] =>
  [left, right].map(([x, y, z]): Vec3 => [mean(x), mean(y), mean(z)]);

/** Whether two hands are about level, at a height and a distance that someone skipping could have. */
export function areHeld([left, right]: Vec3[], upAxis: number): boolean {
  const [apart, height] = [distance(left, right), (left[upAxis] + right[upAxis]) / 2];
  return (
    apart > HAND_DISTANCE.least &&
    apart < HAND_DISTANCE.most &&
    height > HAND_HEIGHT.lowest &&
    height < HAND_HEIGHT.highest &&
    Math.abs(left[upAxis] - right[upAxis]) < apart / 2
  );
}

/** Refuses hands that make no sense as they were read, but would in other units or with the other axis up. */
export function checkUnitsAndAxes(scenario: Scenario, table: HandTable): void {
  const { units = 'm', unitsFrom, up = 'z', alignment } = table.capture ?? {};
  const hands = meanHands(table);
  const { shoulderHeight, shoulderWidth } = scenario.robot;
  const [apart, height] = [distance(hands[0], hands[1]), (hands[0][2] + hands[1][2]) / 2];
  const reach = reachOf(scenario);
  const isInReach = hands.every(([, , z]) => Math.abs(z - shoulderHeight) < reach) && apart < shoulderWidth + 2 * reach;
  if (isInReach || areHeld(hands, 2)) return;

  const { x = 0, y = 0, angle = 0 } = alignment ?? {};
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const unaligned = hands.map(([a, b, z]): Vec3 => [x + cos * a + sin * b, y - sin * a + cos * b, z]);
  const otherUp = unaligned.map(([a, b, z]): Vec3 => (up === 'z' ? [a, -z, b] : [a, z, -b]));
  const readings = (Object.keys(METRES_IN) as LengthUnit[])
    .flatMap((unit) =>
      [unaligned, otherUp].map((points) => ({
        unit,
        isTurned: points === otherUp,
        points: points.map((point) => scale(point, METRES_IN[unit] / METRES_IN[units])),
      })),
    )
    .filter(({ points }) => areHeld(points, 2));
  if (readings.length === 0) return;
  const { unit, isTurned } = least(readings, ({ points }) =>
    Math.abs(Math.log(points[0][2] / (USUAL_HEIGHT * shoulderHeight))),
  );
  const unitFix = unitsFrom === 'header' ? `${unit} in place of the header's ${units}` : `--units ${unit}`;
  const fixes = [...(unit === units ? [] : [unitFix]), ...(isTurned ? [`--up ${up === 'z' ? 'y' : 'z'}`] : [])];
  throw new InputError(
    `Read in ${units} with ${up} up, the hands are ${metres(apart)} apart and ${rounded(height, 3)} m above the floor. ` +
      `They make sense with ${fixes.join(' and ')}.`,
  );
}

/** Says so if the hands are not about the robot, with the left on its left. */
export function placementWarning(scenario: Scenario, table: HandTable): string | undefined {
  const [left, right] = meanHands(table);
  const bodyX = table.body ? mean(table.body.x) : 0;
  const travels = !table.body && scenario.jump.distance !== 0;
  const offset = Math.hypot(travels ? 0 : (left[0] + right[0]) / 2 - bodyX, (left[1] + right[1]) / 2);
  const angle = Math.abs(Math.atan2(left[0] - right[0], left[1] - right[1]));
  if (offset > ALIGNED.offset * reachOf(scenario))
    return `The hands are centred ${metres(offset)} from the robot: --align brings them to it.`;
  if (angle > ALIGNED.angle) return `The hands face ${degrees(angle)} away from the robot's front: --align turns them.`;
  const drop = scenario.robot.shoulderHeight - (left[2] + right[2]) / 2;
  if (Math.abs(drop) < reachOf(scenario)) return undefined;
  return `The hands are ${metres(Math.abs(drop))} ${drop > 0 ? 'below' : 'above'} the shoulders: check --units and --up, or --set robot.shoulderHeight.`;
}

/** What to do about recorded hands that leave the robot's reach. */
export const reachAdvice = (scenario: Scenario, table: HandTable): string =>
  placementWarning(scenario, table) ??
  `To reach them, --set rope.handleLength or ${scenario.robot.urdf ? 'robot.scale.arms' : 'robot.armLength'} higher.`;
