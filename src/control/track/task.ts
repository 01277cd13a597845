import type { PointMotion } from '../../robot/jacobian.js';
import type { Anchor, Frames } from '../../robot/kinematics.js';
import type { RobotModel } from '../../robot/model.js';
import { type Multibody, ROOT_DOFS } from '../../robot/multibody.js';
import type { BodyState } from '../body-state.js';
import { LARGEST_ERROR } from '../tuning.js';
import type { Footing } from './footing.js';
import type { Target } from './target.js';

/** A force and a moment, about the middle of a sole. */
export const WRENCH_SIZE = 6;

/** All that a task reads. */
export interface Situation {
  model: RobotModel;
  /** The reference's first posture. */
  standing: Frames;
  robot: BodyState;
  target: Target;
  footing: Footing;
  /** Of the centre of mass, standing. */
  height: number;
}

export const range = (from: number, count: number): number[] => Array.from({ length: count }, (_, i) => from + i);

/** The degrees of freedom that move a point, in rising order. */
export function dofsMoving({ carriers, jointIndices }: Multibody, { link }: Anchor): number[] {
  const dofs = range(0, ROOT_DOFS);
  for (let above = link; above > 0; above = carriers[above]) dofs.push(ROOT_DOFS + jointIndices[above]);
  return dofs.sort((a, b) => a - b);
}

interface Layout {
  /** The unknowns that it reads, in rising order. */
  columns: readonly number[];
  /** By default there is a row for each of those, which reads it alone. */
  size?: 3 | 6;
  /** How many of the first rows are lengths. The rest are angles. */
  lengths?: number;
}

/** Asks that some linear functions of the unknowns be near their aims. Those are the accelerations, then each foot's wrench. */
export abstract class Task {
  readonly name: string;
  protected readonly situation: Situation;
  protected readonly columns: Int32Array;
  /** By columns. It is empty where each row reads one unknown. */
  protected readonly matrix: Float64Array;
  protected readonly aims: Float64Array;
  protected readonly weights: Float64Array;
  /** For `pull`: how far each row's quantity, and its rate, are short of the wanted ones, and how stiffly it is drawn. */
  protected readonly errors: Float64Array;
  protected readonly rateErrors: Float64Array;
  protected readonly frequencies: Float64Array;
  private readonly largestErrors: Float64Array;

  constructor(name: string, situation: Situation, { columns, size, lengths = 0 }: Layout) {
    const perRow = (): Float64Array => new Float64Array(size ?? columns.length);
    this.name = name;
    this.situation = situation;
    this.columns = Int32Array.from(columns);
    this.matrix = new Float64Array((size ?? 0) * columns.length);
    [this.aims, this.weights, this.errors, this.rateErrors, this.frequencies] = range(0, 5).map(perRow);
    this.largestErrors = perRow().map((_, row) =>
      row < lengths ? LARGEST_ERROR.length * situation.height : LARGEST_ERROR.angle,
    );
  }

  abstract update(): void;

  /** Adds its weighted squares to a program's cost. */
  addTo(hessian: Float64Array, gradient: Float64Array): void {
    const { columns, matrix, aims, weights } = this;
    const { length: size } = aims;
    for (let i = 0; i < columns.length; i++) {
      const at = columns[i] * gradient.length;
      if (matrix.length === 0) {
        hessian[at + columns[i]] += weights[i];
        gradient[columns[i]] -= weights[i] * aims[i];
        continue;
      }
      for (let row = 0; row < size; row += 3) {
        const x = weights[row] * matrix[i * size + row];
        const y = weights[row + 1] * matrix[i * size + row + 1];
        const z = weights[row + 2] * matrix[i * size + row + 2];
        gradient[columns[i]] -= x * aims[row] + y * aims[row + 1] + z * aims[row + 2];
        for (let j = 0, entry = row; j <= i; j++, entry = (entry + size) | 0)
          hessian[(at + columns[j]) | 0] +=
            x * matrix[entry] + y * matrix[(entry + 1) | 0] + z * matrix[(entry + 2) | 0];
      }
    }
  }

  /** Adds a critically damped spring's acceleration to each aim. */
  protected pull(): void {
    const { aims, errors, rateErrors, frequencies, largestErrors } = this;
    for (let row = 0; row < aims.length; row++) {
      const error = Math.max(-largestErrors[row], Math.min(largestErrors[row], errors[row]));
      aims[row] += frequencies[row] * (frequencies[row] * error + 2 * rateErrors[row]);
    }
  }

  /** Takes its rows from a point's Jacobian, from `first` on. */
  protected copyJacobian(jacobian: Float64Array, first: number): void {
    const { matrix, columns, aims } = this;
    const dofs = jacobian.length / 6;
    for (let i = 0, entry = 0; i < columns.length; i++)
      for (let row = 0; row < aims.length; row++) matrix[entry++] = jacobian[(first + row) * dofs + columns[i]];
  }

  /** Adds the acceleration that the plan gives those rows of the same point. */
  protected feedForward({ jacobian, drift }: PointMotion, first: number): void {
    const { columns, aims } = this;
    const { a } = this.situation.target;
    for (let row = 0; row < aims.length; row++) {
      aims[row] += drift[first + row];
      for (let i = 0; i < columns.length; i++)
        aims[row] += jacobian[(first + row) * a.length + columns[i]] * a[columns[i]];
    }
  }
}
