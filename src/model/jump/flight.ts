import type { Piece } from '../../math/piecewise.js';
import type { JumpStyle } from '../scenario.js';

export interface Flight {
  pieces: Piece[];
  duration: number;
  apexTime: number;
  height: number;
}

/** The path of the soles: parabolas, with a new gravity wherever a rule of the style starts or stops. */
export function shapedFlight(launchSpeed: number, gravity: number, style: JumpStyle): Flight {
  const { fallMultiplier = 1, releaseTime = Infinity, lowJumpMultiplier = 1 } = style;
  const { apexSpeed = 0, apexGravity = 1, arcScale = 1 } = style;
  const pieces: Piece[] = [];
  let [t, z, speed] = [0, 0, arcScale * launchSpeed];
  const fly = (duration: number, pull: number, endSpeed: number): void => {
    pieces.push({ duration, value: z, rate: speed, constant: -pull });
    z += (duration * (speed + endSpeed)) / 2;
    t += duration;
    speed = endSpeed;
  };

  for (let released = releaseTime === 0; speed > 0; ) {
    const pull = arcScale * gravity * (released ? lowJumpMultiplier : 1) * (speed <= apexSpeed ? apexGravity : 1);
    const nextSpeed = speed > apexSpeed ? apexSpeed : 0;
    const duration = (speed - nextSpeed) / pull;
    if (!released && t + duration > releaseTime) {
      fly(releaseTime - t, pull, speed - pull * (releaseTime - t));
      released = true;
    } else {
      fly(duration, pull, nextSpeed);
    }
  }
  const [apexTime, height] = [t, z];

  for (let landed = false; !landed; ) {
    const hanging = -speed < apexSpeed;
    const pull = arcScale * gravity * fallMultiplier * (hanging ? apexGravity : 1);
    const landingSpeed = Math.sqrt(Math.max(0, speed * speed + 2 * pull * z));
    landed = !hanging || landingSpeed <= apexSpeed;
    const endSpeed = landed ? -landingSpeed : -apexSpeed;
    fly((speed - endSpeed) / pull, pull, endSpeed);
  }
  return { pieces, duration: t, apexTime, height };
}
