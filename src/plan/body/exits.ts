// So that a controller can stop in any part, and not only after the last.
import type { Finding } from '../../findings/finding.js';
import type { PosedClip } from '../../motion/clip.js';
import { sharesStop } from '../../motion/gait.js';
import { Playback } from '../../motion/playback.js';
import { PosedBody } from '../../motion/posed-body.js';
import type { Segment } from '../../motion/reference.js';
import type { RobotModel } from '../../robot/model.js';
import { WholeMotion } from '../arms/motion/whole-motion.js';
import type { Candidate } from '../arms/search/candidates.js';
import { isAtEase, sectionsOf } from '../gait/parts.js';
import type { Programme, SearchedPart } from '../gait/search.js';
import { placesOf } from '../gait/segments.js';
import { checkLoads, checkRope } from './judge.js';
import { laidOut } from './laid-out.js';
import { solveWholeBody } from './optimise/whole-body-motion.js';
import type { RobotPlanning } from './proxy/robot-planning.js';
import { selfClearanceOf, selfCollisionFindings } from './self-clearance.js';

type Part = SearchedPart<RobotPlanning>;

/** Those before the last that no other's stop suits. The ones that need an exit whatever their jump come first, since the rest may share its stop. */
function partsWithExits({ opening, parts }: Programme<RobotPlanning>, { lastSkip }: WholeMotion): Part[] {
  const earlier = [...new Set([opening, ...parts])].slice(0, -1);
  const needing = earlier.filter((part) => !isAtEase(part));
  for (const part of earlier.filter(isAtEase)) {
    const stops = [lastSkip.jump, ...needing.map(({ model }) => model.jump)];
    if (!stops.some(({ flightTime }) => sharesStop(part.model.jump.flightTime, flightTime))) needing.push(part);
  }
  return needing;
}

/** Gives such parts an exit, which is the end of a plan of that part alone, and checks the motion that leaves by each. */
export function addExits(
  robot: RobotModel,
  segments: Segment<PosedClip>[],
  motion: WholeMotion,
  candidate: Candidate<RobotPlanning>,
  programme: Programme<RobotPlanning>,
): Finding[] {
  const { opening, parts, scenario } = programme;
  const places = placesOf(motion).slice(0, -1);
  return partsWithExits(programme, motion).flatMap((part) => {
    const { motion: alone, plannings } = laidOut(
      candidate,
      sectionsOf(opening, [{ ...part, skips: 0 }], scenario, true),
    );
    const { sequence: own, findings: ofAlone } = solveWholeBody(plannings, alone, candidate.posing, {
      isSketch: false,
    });
    const exit = own.segments.slice(own.segments.findLastIndex(({ kind }) => kind === 'cycle') + 2);
    const section = motion.sections.findIndex((each) => each.part === part);
    const end = places.findLastIndex(({ clips }) => motion.skips[clips[0].skip].section === section);

    const sequence = { segments: [...segments.slice(0, end + 1), ...exit] };
    const wayOut = alone.sections.filter(({ steady }) => steady === 0);
    const leaving = new WholeMotion([...motion.sections.slice(0, section + 1), ...wayOut], alone.design);
    const playback = new Playback(sequence);
    // What leads up to the exit in that other plan is never made.
    const [from, here] = [new Playback(own).cueOf(exit[0].clips[0]).from, playback.cueOf(exit[0].clips[0]).from];
    const findings = ofAlone.flatMap((finding): Finding[] => {
      const { t = from } = finding;
      return t < from || finding.check === 'self-collision' ? [] : [{ ...finding, t: t - from + here }];
    });
    findings.push(...selfCollisionFindings(selfClearanceOf(robot, playback)));
    const posed = { sequence, body: new PosedBody(robot, playback), findings };
    const ofRope = checkRope(candidate.model, scenario, leaving, posed);
    const { ofMotors, ofGround } = checkLoads(robot, candidate.model, posed, ofRope);
    segments[end].exit = exit.flatMap(({ clips }) => clips);
    const stoppedIn = 1 + parts.indexOf(part);
    return [...ofRope.checked.check.findings, ...ofMotors, ...ofGround].map((finding) => ({ ...finding, stoppedIn }));
  });
}
