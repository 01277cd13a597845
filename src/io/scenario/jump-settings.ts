import { InputError } from '../../math/errors.js';
import { timeOfFlight } from '../../model/jump/ballistic.js';
import { shapedFlight } from '../../model/jump/flight.js';
import { suitedJump } from '../../model/jump/suited.js';
import {
  EXAMPLE_STYLE,
  isOnBothFeet,
  type JumpSpec,
  type JumpStyle,
  type RobotSpec,
  type Scenario,
} from '../../model/scenario.js';
import { read } from '../schemas.js';
import { HEIGHT_KEYS, KEYS, type Settings } from './keys.js';
import { mergeSettings } from './settings.js';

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

function resolveHeight(settings: Settings, gravity: number, suited: number): number {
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
  const { 'jump.height': height = 0.2 } = settings;
  if (launchSpeed !== undefined) return launchSpeed ** 2 / (2 * gravity);
  return height === 'auto' ? suited : height;
}

/** Turns any of the ways of giving a jump into its height, period and distance. */
export function resolveJump(settings: Settings, robot: RobotSpec, gravity: number): JumpSpec {
  const { 'jump.cadence': cadence, 'jump.forwardSpeed': forwardSpeed = 0 } = settings;
  const feet = settings['jump.feet'];
  const turns = settings['jump.turns'] ?? 1;
  const suited = suitedJump(robot.shoulderHeight, gravity, turns, feet);
  const height = resolveHeight(settings, gravity, suited.height);
  // A height that is given needs its own time in the air.
  const period = suited.period + Math.max(0, timeOfFlight(height, gravity) - timeOfFlight(suited.height, gravity));
  const style = resolveStyle(settings);
  return {
    height,
    period: cadence === 'auto' ? period : cadence === undefined ? (settings['jump.period'] ?? 1) : 1 / cadence,
    turns,
    distance:
      settings['jump.distance'] ||
      forwardSpeed * shapedFlight(Math.sqrt(2 * gravity * height), gravity, style).duration,
    stance: settings['jump.stance'] ?? 'flat',
    maxDip: settings['jump.maxDip'] ?? Number((0.15 * robot.shoulderHeight).toPrecision(12)),
    style,
    ...(feet && { feet }),
  };
}

export function autoOf(settings: Settings): Pick<Scenario, 'auto'> {
  const keys = { height: 'jump.height', period: 'jump.cadence' } as const;
  const auto = (['height', 'period'] as const).filter((name) => settings[keys[name]] === 'auto');
  // A routine's parts, single feet and several turns a jump take what suits the robot's size.
  const isSearched = !settings.routine && (settings['jump.turns'] ?? 1) === 1 && isOnBothFeet(settings['jump.feet']);
  return auto.length > 0 && isSearched ? { auto } : {};
}

/** Leaves to `auto` what is not said of the jump's height and cadence. */
export const withAutoJump = (settings: Settings): Settings =>
  mergeSettings({ 'jump.height': 'auto', 'jump.cadence': 'auto' }, settings);
