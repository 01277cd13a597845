import { createScenario, type HandFunction, parseHands } from '../../src/index.js';

/** Two turns a second, with hands and a rope that are known to lock on. */
export const circleScenario = (changes = {}) =>
  createScenario(
    { robot: { armLength: 0.62 }, jump: { period: 0.5, height: 0.1, stance: 'spring' }, rope: { length: 2.7 } },
    changes,
  );

export const circleHands: HandFunction = (t) => {
  const angle = 4 * Math.PI * (t - 0.143) + 1.5;
  const [x, z] = [-0.13 * Math.sin(angle), 1.1 - 0.13 * Math.cos(angle)];
  return { left: { x, y: 0.62, z }, right: { x, y: -0.62, z } };
};

export function handsCsv(hands: HandFunction, times: number[]): string {
  const rows = times.map((t) => [t, ...Object.values(hands(t).left), ...Object.values(hands(t).right)].join(','));
  return `t,left_hand_x,left_hand_y,left_hand_z,right_hand_x,right_hand_y,right_hand_z\n${rows.join('\n')}\n`;
}

export const circleTable = (duration: number) =>
  parseHands(
    handsCsv(
      circleHands,
      Array.from({ length: 200 * duration + 1 }, (_, i) => i / 200),
    ),
  );
