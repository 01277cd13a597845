/** Values by joint name, in which `*` stands for any text. Later patterns outrank earlier ones, value by value. */
export type ByJoint = Record<string, Partial<Record<string, number>>>;

export function jointMatcher(pattern: string): (name: string) => boolean {
  const expression = new RegExp(`^${pattern.replace(/[^\w*]/g, '\\$&').replace(/\*+/g, '.*')}$`);
  return (name) => expression.test(name);
}

function withLast(table: ByJoint, [pattern, values]: [string, ByJoint[string]]): ByJoint {
  const { [pattern]: earlier, ...others } = table;
  if (!Object.hasOwn(table, pattern)) return { ...table, [pattern]: values };
  const isWild = pattern.includes('*');
  const rows = Object.entries(table);
  const rivals = rows
    .slice(rows.findIndex(([name]) => name === pattern) + 1)
    .filter(([name]) => isWild || jointMatcher(name)(pattern));
  const outranked = Object.keys(earlier).filter((key) => !(key in values) && rivals.some(([, row]) => key in row));
  // Moving the row would promote its other values too. `**` means the same as `*`, and gives the change its own row.
  if (isWild && outranked.length > 0) return withLast(table, [pattern.replace('*', '**'), values]);
  const kept = Object.entries(earlier).filter(([key]) => !outranked.includes(key));
  return { ...others, [pattern]: { ...Object.fromEntries(kept), ...values } };
}

/** One table in which every value of `changes` outranks `base`, and no other value changes rank. */
export const outrank = (base: ByJoint, changes: ByJoint): ByJoint => Object.entries(changes).reduce(withLast, base);
