import type { Frames } from '../../robot/kinematics.js';
import type { RobotModel } from '../../robot/model.js';
import { ROOT_DOFS, ROOT_POSE } from '../../robot/multibody.js';
import type { BodyState } from '../body-state.js';
import type { RobotMeasurement } from '../messages.js';
import { readFirstState, type Stand, standOf } from './first-state.js';

/** The root's state as a simulator or motion capture gives it, carried into the reference's frame. */
export class GivenRoot {
  /** A turn about z, as a cosine and a sine of it and of its half, and a shift. */
  private readonly turn = new Float64Array(4);
  private readonly shift = new Float64Array(2);

  constructor(
    private readonly model: RobotModel,
    private readonly standing: Frames,
    private readonly height: number,
  ) {}

  anchor({ root, q }: RobotMeasurement): Stand {
    const { model, standing, height } = this;
    const [place, orientation] = [Array.from(root).slice(0, 3), Array.from(root).slice(3)];
    const stand = readFirstState(model, standing, height, {
      q,
      field: 'root',
      orientation,
      rootOf: (turn) => [...place, ...turn],
    });
    const home = standOf(model, standing, standing, height).middle;
    const angle = -stand.heading;
    const [cosine, sine, [x, y]] = [Math.cos(angle), Math.sin(angle), stand.middle];
    this.turn.set([cosine, sine, Math.cos(angle / 2), Math.sin(angle / 2)]);
    this.shift.set([home[0] - (cosine * x - sine * y), home[1] - (sine * x + cosine * y)]);
    return stand;
  }

  read({ root, rootVelocity, q: angles, qd }: RobotMeasurement, { q, v }: BodyState): void {
    const { turn, shift } = this;
    q[0] = turn[0] * root[0] - turn[1] * root[1] + shift[0];
    q[1] = turn[1] * root[0] + turn[0] * root[1] + shift[1];
    q[2] = root[2];
    q[3] = turn[2] * root[3] - turn[3] * root[4];
    q[4] = turn[2] * root[4] + turn[3] * root[3];
    q[5] = turn[2] * root[5] + turn[3] * root[6];
    q[6] = turn[2] * root[6] - turn[3] * root[5];
    for (let at = 0; at < ROOT_DOFS; at += 3) {
      v[at] = turn[0] * rootVelocity[at] - turn[1] * rootVelocity[at + 1];
      v[at + 1] = turn[1] * rootVelocity[at] + turn[0] * rootVelocity[at + 1];
      v[at + 2] = rootVelocity[at + 2];
    }
    for (let i = 0; i < angles.length; i++) {
      q[ROOT_POSE + i] = angles[i];
      v[ROOT_DOFS + i] = qd[i];
    }
  }
}
