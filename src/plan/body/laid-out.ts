import type { WholeMotion } from '../arms/motion/whole-motion.js';
import type { Candidate } from '../arms/search/candidates.js';
import { withLowStop } from '../arms/search/stop.js';
import { withDetours } from '../gait/detours.js';
import type { Section } from '../gait/parts.js';
import type { PlannedPart } from '../gait/routine.js';
import { Footsteps } from './footsteps.js';
import type { RobotPlanning } from './proxy/robot-planning.js';

/** A robot's hands and jumps through some sections, and the planning of each. */
export function laidOut(
  candidate: Candidate<RobotPlanning>,
  sections: readonly Section<PlannedPart<RobotPlanning>>[],
): { motion: WholeMotion; plannings: RobotPlanning[] } {
  const plannings = sections.map(({ part }) => part.model);
  const eased = withDetours(candidate, sections, (motion) => candidate.model.along(new Footsteps(plannings, motion)));
  return { motion: withLowStop(candidate, eased), plannings };
}
