// Compiled but not run: what an editor accepts and refuses as scenario keys.
import { createScenario, parseRobot, parseScenario, type ScenarioInput } from 'skiprope';

export const accepted: ScenarioInput[] = [
  { jump: { height: '8 cm', style: { arcScale: 1.2 }, 'style.apexSpeed': 0.5 }, 'jump.style': { releaseTime: 0.1 } },
  { 'rope.length': 'auto', 'jump.stance': 'Spring', 'robot.torqueReserve': '10%', version: 1 },
  { robot: { motors: { '*_knee': { kp: 90 } }, links: { leftGrip: [0, 0, '-5 cm'] } } },
  { 'robot.motors.*_knee.drivingTorque': '120 N m', 'robot.limits.*.effort': 50, 'robot.links.leftHand': 'palm' },
  { robot: { 'motors.*_knee.kp': 90 } },
];

// @ts-expect-error: a misspelt dotted key
createScenario('g1', { 'jump.heigth': 0.1 });
// @ts-expect-error: a misspelt nested key
createScenario({ jump: { height: 0.1, cadense: '2 Hz' } });
// @ts-expect-error: a misspelt section
parseScenario('', { robto: { mass: 30 } });
// @ts-expect-error: neither a number nor a string
createScenario({ 'jump.height': true });
// @ts-expect-error: a number for a choice
createScenario({ rope: { shape: 3 } });
// @ts-expect-error: a misspelt key of a motor
parseRobot('', { robot: { motors: { '*': { kp: 1, armatur: 0.01 } } } });
// @ts-expect-error: the same, dotted
parseRobot('', 'g1', { 'robot.motors.*.armatur': 0.01 });
// @ts-expect-error: a list for a motor's value
parseRobot('', 'g1', { 'robot.motors.*.kp': [1] });
