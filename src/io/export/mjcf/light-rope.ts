// A rope for a training simulator, whose steps are ten times as long as a rehearsal's.
import { TURN } from '../../../math/numbers.js';
import { norm, pointOf, subtract } from '../../../math/spatial.js';
import { quickestTurn } from '../../../model/scenario.js';
import type { Recording } from '../../../plan/body/record.js';
import { ropeCoordinates, ropeFlex, ropeNode } from './rope.js';
import { tag } from './xml.js';

// Few enough for a wave to take several steps over each.
const LINKS = 16;
const STEP = 0.005;
// Stiffness and damping as they are, which no rule of the host's softens. These are near the most that a step can take.
const [STIFFNESS, DAMPING] = [1.8 / STEP ** 2, 0.9 / STEP];
const LINK = { solref: [-STIFFNESS, -DAMPING], solimp: '0.9999 0.9999 0.001 0.5 2', active: 'true' };
// MuJoCo lets a turning link stretch by up to about this many times the square of the rope's rate, over that stiffness.
const STRETCH = 5.3;
// In kg and N/m: a body's mass, which a host may scale, is next to nothing. So is the change of this spring's force.
const [TRACE_MASS, WEIGHT_SPRING] = [1e-6, 1e-7];

/** The rope's own nodes at even shares of its length, to the nearest. */
const thinned = (nodes: Float64Array): Float64Array =>
  Float64Array.from({ length: 3 * (LINKS + 1) }, (_, i) => {
    const node = Math.round((Math.floor(i / 3) * (nodes.length / 3 - 1)) / LINKS);
    return nodes[3 * node + (i % 3)];
  });

/** For each node: the speed at which a drag in proportion to speed takes the same power as the air's, while it skips. */
function usualSpeeds({ frames, fps }: Recording): number[] {
  const places = frames.filter(({ motion }) => motion.stage === 'skip').map(({ rope }) => thinned(rope));
  return Array.from({ length: LINKS + 1 }, (_, node) => {
    const speeds = places.slice(1).map((now, i) => fps * norm(subtract(pointOf(now, node), pointOf(places[i], node))));
    const [squares, cubes] = [2, 3].map((power) => speeds.reduce((sum, speed) => sum + speed ** power, 0));
    return squares > 0 ? cubes / squares : 0;
  });
}

/**
 * It is included and tied as rope.xml is. Mass, weight and drag are each joint's armature, spring and damping,
 * so the host's air, gravity compensation and total mass do not reach it.
 */
export function lightRopeXml(recording: Recording): string {
  const { scenario, frames } = recording;
  const { rope, world } = scenario;
  const length = rope.length as number;
  // So it is cut short by half of that.
  const cut = length * (1 - (STRETCH * (TURN / quickestTurn(scenario)) ** 2) / STIFFNESS / 2);
  const bodies = usualSpeeds(recording).map((speed, node) => {
    const share = ((node === 0 || node === LINKS ? 0.5 : 1) * length) / LINKS;
    const mass = rope.massPerLength * share;
    const damping = (world.airDensity * rope.dragCoefficient * rope.diameter * share * speed) / 2;
    const weight = { stiffness: WEIGHT_SPRING, springref: (-mass * world.gravity) / WEIGHT_SPRING };
    const inertial = { mass: TRACE_MASS, diaginertia: Array(3).fill(TRACE_MASS * 1e-8) };
    return ropeNode(node, LINKS, cut, inertial, (axis) => ({ armature: mass, damping, ...(axis === 2 && weight) }));
  });
  const start = ropeCoordinates(thinned(frames[0].rope), cut).map((value) => Number(value.toFixed(6)));
  return `${tag('mujoco', { model: 'light rope' }, [
    tag('worldbody', {}, bodies),
    tag('deformable', {}, [ropeFlex(scenario, LINKS, 2 * STEP)]),
    tag('equality', {}, [tag('flex', { flex: 'rope', ...LINK })]),
    tag('custom', {}, [tag('numeric', { name: 'rope_start', data: start })]),
  ])}\n`;
}
