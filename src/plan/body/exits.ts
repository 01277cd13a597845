// So that a controller can stop in any part, and not only after the last.
import type { Finding } from '../../findings/finding.js';
import type { PosedClip } from '../../motion/clip.js';
import { sharesStop } from '../../motion/gait.js';
import type { Segment } from '../../motion/reference.js';
import type { WholeMotion } from '../arms/motion/whole-motion.js';
import type { Candidate } from '../arms/search/candidates.js';
import { withLowStop } from '../arms/search/stop.js';
import { isAtEase, sectionsOf } from '../gait/parts.js';
import type { Programme } from '../gait/search.js';
import { placesOf } from '../gait/segments.js';
import { solveWholeBody } from './optimise/whole-body-motion.js';
import type { RobotPlanning } from './proxy/robot-planning.js';

/** Gives an exit to each part that no stop suits: the end of a plan of that part alone. It returns what their limbs cannot do. */
export function addExits(
  segments: Segment<PosedClip>[],
  motion: WholeMotion,
  candidate: Candidate<RobotPlanning>,
  { opening, parts, scenario }: Programme<RobotPlanning>,
): Finding[] {
  const earlier = [...new Set([opening, ...parts])].slice(0, -1);
  const stops = [motion.lastSkip.jump.flightTime];
  const places = placesOf(motion).slice(0, -1);
  // Those that need one whatever their jump come first, since the others may share its stop.
  return [...earlier.filter((part) => !isAtEase(part)), ...earlier.filter(isAtEase)].flatMap((part) => {
    const { flightTime } = part.model.jump;
    if (isAtEase(part) && stops.some((other) => sharesStop(flightTime, other))) return [];
    stops.push(flightTime);
    const sections = sectionsOf(opening, [{ ...part, skips: 0 }], scenario, true);
    const plannings = sections.map((section) => section.part.model);
    const alone = solveWholeBody(plannings, withLowStop(candidate, sections), candidate.posing, { isSketch: false });
    const own = alone.sequence.segments;
    const end = places.findLastIndex(({ clips }) => motion.sections[motion.skips[clips[0].skip].section].part === part);
    segments[end].exit = own.slice(own.findLastIndex(({ kind }) => kind === 'cycle') + 2).flatMap(({ clips }) => clips);
    // Their times are those of another motion.
    return alone.findings.map((finding) => ({ ...finding, t: undefined }) as Finding);
  });
}
