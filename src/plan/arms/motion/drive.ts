// A motion of the hands, with the arms that make it and the rope that it drives.
import { linspace } from '../../../math/numbers.js';
import type { Rig } from '../../../sim/kernel/stepper.js';
import { INSTANTS } from '../../tuning.js';
import type { PlanningModel } from '../planning-model.js';
import { ArmTrack, type Posing } from './arm-track.js';
import { type HeldDesign, SteadyMotion, steadyRig } from './loop.js';
import { SWING_SPANS } from './swing-coordinates.js';
import type { WholeMotion } from './whole-motion.js';

export interface Drive {
  rig: Rig;
  track: ArmTrack;
}

export function steadyTrack(model: PlanningModel, { loop, holds }: HeldDesign): ArmTrack {
  const { jump, scenario } = model;
  const count = INSTANTS.turn * scenario.jump.turns;
  const times = linspace(0, (jump.period * (count + 1)) / count, count + 2);
  return new ArmTrack(model, new SteadyMotion(jump, loop), { holds }, times);
}

export function steadyDrive(model: PlanningModel, design: HeldDesign): Drive {
  const track = steadyTrack(model, design);
  return { track, rig: steadyRig(model, design, model.bodyOn(track)) };
}

/** The arms are followed from the start of the swing, for so many turns. By default that is until they have stopped. */
export function wholeDrive(
  model: PlanningModel,
  motion: WholeMotion,
  posing: Posing,
  turns = motion.passesIn() + INSTANTS.stopJumps,
): Drive {
  const { takeoff, design, jump } = motion;
  const count = Math.ceil(INSTANTS.turn * turns);
  const times = [
    ...linspace(takeoff - design.swing.duration, takeoff, 1 + SWING_SPANS.hand),
    ...linspace(takeoff, motion.timeAt(turns * jump.period), 1 + count).slice(1),
  ];
  const track = new ArmTrack(model, motion, posing, times);
  return { track, rig: { ...steadyRig(model, design, model.bodyOn(track)), motion } };
}
