import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ellipticE, ellipticK, jacobi } from '../../src/math/elliptic.js';
import reference from '../fixtures/jacobi.json';
import { between, expectNear, expectRelative } from '../support/numbers.js';

test.each(reference.cases)('matches mpmath at u = $u, m = $m', ({ u, m, K, E, ...expected }) => {
  const actual = jacobi(u, m);
  for (const name of ['sn', 'cn', 'dn']) expectNear(actual[name], expected[name], 1e-12, name);
  expectRelative(ellipticK(m), K, 1e-12);
  expectRelative(ellipticE(m), E, 1e-12);
});

test('takes the parameter m, not the modulus k', () => expectNear(jacobi(1, 0.5).sn, 0.803001824895644, 1e-15));

test('holds past the quarter period with m near 1', () => {
  expectNear(jacobi(50, 1 - 2 ** -40).cn, 3.3498587985e-5, 1e-13);
});

test('holds at the quarter period', () => expectNear(jacobi(ellipticK(0.5), 0.5).dn, Math.SQRT1_2, 1e-15));

test("obeys Legendre's relation", () => {
  fc.assert(
    fc.property(between(0.001, 0.999), (m) => {
      const [K, E, otherK, otherE] = [ellipticK(m), ellipticE(m), ellipticK(1 - m), ellipticE(1 - m)];
      expectNear(E * otherK + otherE * K - K * otherK, Math.PI / 2, 1e-12);
    }),
  );
});

test.each([1, -0.1, Number.NaN])('refuses m = %s', (m) => expect(() => jacobi(1, m)).toThrow(/below 1/));
