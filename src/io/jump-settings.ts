import { InputError } from '../math/errors.js';
import { shapedFlight } from '../model/jump/flight.js';
import { EXAMPLE_STYLE, type JumpSpec, type JumpStyle, type RobotSpec } from '../model/scenario.js';
import { HEIGHT_KEYS, KEYS, type Settings } from './scenario-keys.js';
import { read } from './schemas.js';

const STYLE_KEYS = Object.keys(EXAMPLE_STYLE) as (keyof JumpStyle)[];
const CONDITIONS = [
  ['releaseTime', 'lowJumpMultiplier'],
  ['apexSpeed', 'apexGravity'],
] as const;

function resolveStyle(settings: Settings): JumpStyle {
  const style: Partial<Record<keyof JumpStyle, number>> = {};
  for (const key of STYLE_KEYS) if (`jump.style.${key}` in settings) style[key] = settings[`jump.style.${key}`];
  for (const [condition, multiplier] of CONDITIONS) {
    if (condition in style) style[multiplier] ??= EXAMPLE_STYLE[multiplier];
    else if (multiplier in style) {
      throw new InputError(
        `jump.style.${multiplier} is ${style[multiplier]}, but does nothing without jump.style.${condition}. Give that too.`,
      );
    }
  }
  return style;
}

function resolveHeight(settings: Settings, gravity: number): number {
  const { 'jump.distance': distance, 'jump.forwardSpeed': forwardSpeed } = settings;
  let flightTime = settings['jump.flightTime'];
  if (distance && forwardSpeed) {
    flightTime = distance / forwardSpeed;
    const rival = HEIGHT_KEYS.find((key) => key in settings);
    if (rival) {
      throw new InputError(
        `jump.distance (${distance}) and jump.forwardSpeed (${forwardSpeed}) set the flight time, and so conflict ` +
          `with ${rival} (${settings[rival]}): give only two of the three.`,
      );
    }
    read('jump.distance over jump.forwardSpeed', KEYS['jump.flightTime'], flightTime);
  }
  const launchSpeed = flightTime === undefined ? settings['jump.launchSpeed'] : (gravity * flightTime) / 2;
  return launchSpeed === undefined ? (settings['jump.height'] ?? 0.2) : launchSpeed ** 2 / (2 * gravity);
}

/** Turns any of the ways of giving a jump into its height, period and distance. */
export function resolveJump(settings: Settings, robot: RobotSpec, gravity: number): JumpSpec {
  const { 'jump.cadence': cadence, 'jump.forwardSpeed': forwardSpeed = 0 } = settings;
  const height = resolveHeight(settings, gravity);
  const style = resolveStyle(settings);
  return {
    height,
    period: cadence === undefined ? (settings['jump.period'] ?? 1) : 1 / cadence,
    turns: settings['jump.turns'] ?? 1,
    distance:
      settings['jump.distance'] ||
      forwardSpeed * shapedFlight(Math.sqrt(2 * gravity * height), gravity, style).duration,
    stance: settings['jump.stance'] ?? 'flat',
    maxDip: settings['jump.maxDip'] ?? Number((0.15 * robot.shoulderHeight).toPrecision(12)),
    style,
  };
}
