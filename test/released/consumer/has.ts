/** Compiles only for values of that type, and throws when one is not there. */
export function has<Type>(...values: Type[]): void {
  const at = values.findIndex((value) => value === undefined || Number.isNaN(value));
  if (at >= 0) throw new Error(`Value ${at + 1} is missing.`);
}
