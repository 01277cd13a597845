import { POSE_SIZE } from '../../src/geometry/shapes.js';
import { ScaledBody } from '../../src/model/body.js';

/** The scenario's body on boxes that enclose its feet. */
export function withBoxFeet(scenario) {
  const body = new ScaledBody(scenario);
  return {
    shapes: body.shapes.map((shape) => (shape.part === 'feet' ? { ...shape, kind: 'box', radius: 0 } : shape)),
    pose(sample, poses) {
      body.pose(sample, poses);
      body.shapes.forEach(({ part, radius }, i) => {
        if (part === 'feet')
          poses.set([poses[POSE_SIZE * i + 3] + radius, 0, 0, 0, radius, 0, 0, 0, radius], POSE_SIZE * i + 3);
      });
    },
  };
}
