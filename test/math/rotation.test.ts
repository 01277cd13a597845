import { expect, test } from 'vitest';
import { Random } from '../../src/math/random.js';
import { toAngular, writeQuaternion, writeRotation, writeTurn } from '../../src/math/rotation.js';
import { multiply, transpose } from '../../src/math/spatial.js';
import { expectAllNear, randomList } from '../support/numbers.js';

function matrixOf([roll, pitch, yaw]) {
  const { sin, cos } = Math;
  const aboutX = [1, 0, 0, 0, cos(roll), -sin(roll), 0, sin(roll), cos(roll)];
  const aboutY = [cos(pitch), 0, sin(pitch), 0, 1, 0, -sin(pitch), 0, cos(pitch)];
  const aboutZ = [cos(yaw), -sin(yaw), 0, sin(yaw), cos(yaw), 0, 0, 0, 1];
  return multiply(aboutZ, multiply(aboutY, aboutX));
}

const slopes = (f, t, step = 1e-4) => f(t + step).map((value, i) => (value - f(t - step)[i]) / (2 * step));
const random = new Random(3);
const CASES = Array.from({ length: 20 }, () => [3, 2, 2].map((size) => randomList(random, 3, size)));

test('Euler angles turn about the fixed x, y and z, through a quaternion of any length', () => {
  for (const [euler] of CASES) {
    const [quaternion, matrix] = [new Float64Array(6), new Float64Array(9)];
    writeQuaternion(Float64Array.of(9, ...euler), 1, quaternion, 2);
    expect(Math.hypot(...quaternion)).toBeCloseTo(1, 14);
    writeRotation(
      quaternion.map((value) => 3 * value),
      2,
      matrix,
    );
    expectAllNear(matrix, matrixOf(euler), 1e-14);
  }
});

test("angular velocity and acceleration are those of the matrix's differences", () => {
  for (const [euler, rates, accelerations] of CASES) {
    const at = (t) => matrixOf(euler.map((value, i) => value + t * rates[i] + (t * t * accelerations[i]) / 2));
    const spin = (t) => {
      const skew = multiply(slopes(at, t), transpose(at(t)));
      return [skew[7], skew[2], skew[3]];
    };
    const [velocity, acceleration] = [rates.slice(), accelerations.slice()];
    toAngular(euler, velocity, acceleration, 0);
    expectAllNear(velocity, spin(0), 1e-6);
    expectAllNear(acceleration, slopes(spin, 0), 1e-5);
  }
});

test("a turn about one of the world's axes comes back as its sine on that axis", () => {
  for (const [euler] of CASES) {
    for (const axis of [0, 1, 2]) {
      const [from, out] = [matrixOf(euler), new Float64Array(3)];
      const both = Float64Array.of(...from, ...multiply(matrixOf([0, 0, 0].with(axis, 0.1)), from));
      writeTurn(both, 0, both, 9, out, 0);
      expectAllNear(out, [0, 0, 0].with(axis, Math.sin(0.1)), 1e-14);
    }
  }
});
