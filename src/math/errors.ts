/** Input that cannot be used. The message names the cause, the value and what is allowed. */
export class InputError extends Error {
  override readonly name = 'InputError';
}

/** A numerical method that failed on input it should have handled. */
export class ConvergenceError extends Error {
  override readonly name = 'ConvergenceError';
}

export function requirePositive(name: string, value: number): void {
  if (!(value > 0 && Number.isFinite(value))) {
    throw new InputError(`${name} is ${value}, but must be a finite number above 0.`);
  }
}

export function requireWithin(name: string, value: number, lowest: number, highest: number): void {
  if (!(value >= lowest && value <= highest)) {
    throw new InputError(`${name} is ${value}, but must be from ${lowest} to ${highest}.`);
  }
}

export function requireCount(name: string, value: number, lowest: number, highest: number): void {
  if (!(Number.isInteger(value) && value >= lowest && value <= highest)) {
    throw new InputError(`${name} is ${value}, but must be a whole number from ${lowest} to ${highest}.`);
  }
}

export function requireOneOf(name: string, value: string, choices: readonly string[]): void {
  if (!choices.includes(value)) {
    throw new InputError(`${name} is "${value}", but must be one of: ${choices.join(', ')}.`);
  }
}

/** The result, or the reason that the input was refused: for one case among many. */
export function orRefusal<Result>(compute: () => Result): Result | InputError {
  try {
    return compute();
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}
