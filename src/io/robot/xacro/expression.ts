// Xacro's expressions are Python's. They are parsed here, and nothing in a file is ever run as code.
import { areEqual, bounded, fail, isTrue, itemOf, itemsOf, memberOf, numberOf, textOf, type Value } from './values.js';

/** Put off, since `and`, `or` and `if` leave one side alone. */
type Term = () => Value;

const TOKEN = /(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?|\w+|'[^']*'|"[^"]*"|\*\*|\/\/|[=!<>]=|\S/g;
const MOST_TOKENS = 1000;

const arithmetic =
  (apply: (a: number, b: number) => number) =>
  (a: Value, b: Value): Value =>
    apply(numberOf(a), numberOf(b));
const contains = (a: Value, b: Value): boolean =>
  typeof b === 'string' ? b.includes(textOf(a)) : itemsOf(b).some((item) => areEqual(a, item));

function plus(a: Value, b: Value): Value {
  if (typeof a === 'string' && typeof b === 'string') return bounded(a + b);
  return Array.isArray(a) && Array.isArray(b) ? bounded([...a, ...b]) : numberOf(a) + numberOf(b);
}

type Operators = Record<string, (a: Value, b: Value) => Value>;
const COMPARISONS: Operators = {
  '==': areEqual,
  '!=': (a, b) => !areEqual(a, b),
  is: (a, b) => a === b,
  'is not': (a, b) => a !== b,
  in: contains,
  'not in': (a, b) => !contains(a, b),
  '<': (a, b) => numberOf(a) < numberOf(b),
  '<=': (a, b) => numberOf(a) <= numberOf(b),
  '>': (a, b) => numberOf(a) > numberOf(b),
  '>=': (a, b) => numberOf(a) >= numberOf(b),
};
const SUMS: Operators = { '+': plus, '-': arithmetic((a, b) => a - b) };
const PRODUCTS: Operators = {
  '*': arithmetic((a, b) => a * b),
  '/': arithmetic((a, b) => (b === 0 ? fail('it divides by 0') : a / b)),
  '//': arithmetic((a, b) => Math.floor(a / b)),
  '%': arithmetic((a, b) => a - b * Math.floor(a / b)),
};

export function evaluate(source: string, lookUp: (name: string) => Value): Value {
  const tokens = source.match(TOKEN) ?? [];
  if (tokens.length > MOST_TOKENS) fail(`it has more than ${MOST_TOKENS} terms`);
  let at = 0;
  const unexpected = (): never =>
    fail(at < tokens.length ? `"${tokens[at]}" is not understood there` : 'it ends too soon');
  const take = (phrase: string): boolean => {
    const parts = phrase.split(' ');
    if (!parts.every((part, i) => tokens[at + i] === part)) return false;
    at += parts.length;
    return true;
  };
  const takeOne = (operators: Operators) =>
    Object.entries(operators)
      .reverse()
      .find(([phrase]) => take(phrase))?.[1];

  function listUntil<Item>(end: string, item: () => Item): Item[] {
    const items: Item[] = [];
    while (!take(end)) {
      items.push(item());
      if (!take(',') && tokens[at] !== end) unexpected();
    }
    return items;
  }

  function atom(): Term {
    if (take('(')) {
      const items = listUntil(')', conditional);
      return items.length === 1 && tokens[at - 2] !== ',' ? items[0] : () => items.map((item) => item());
    }
    if (take('[')) {
      const items = listUntil(']', conditional);
      return () => items.map((item) => item());
    }
    if (take('{')) {
      const entries = listUntil('}', () => [conditional(), take(':') ? conditional() : unexpected()]);
      return () => new Map(entries.map(([key, value]) => [key(), value()]));
    }
    const token = /^(\w|['".].)/.test(tokens[at] ?? '') ? tokens[at++] : unexpected();
    if (/^['"]/.test(token)) return () => token.slice(1, -1);
    return /^[\d.]/.test(token) ? () => Number(token) : () => lookUp(token);
  }

  function call(callee: Term): Term {
    const given = listUntil(')', () => {
      const name = tokens[at + 1] === '=' ? tokens[at] : undefined;
      if (name) at += 2;
      return { name, term: conditional() };
    });
    return () => {
      const apply = callee();
      if (typeof apply !== 'function') return fail(`${textOf(apply)} is not a function`);
      const named = given.flatMap(({ name, term }) => (name ? [[name, term()] as const] : []));
      return apply(
        given.filter(({ name }) => !name).map(({ term }) => term()),
        new Map(named),
      );
    };
  }

  function subscript(owner: Term): Term {
    const start = tokens[at] === ':' ? () => 0 : conditional();
    if (take(']')) return () => itemOf(owner(), start());
    if (!take(':')) unexpected();
    const [end = () => Infinity] = listUntil(']', conditional);
    return () => {
      const value = owner();
      return (typeof value === 'string' ? value : itemsOf(value)).slice(numberOf(start()), numberOf(end()));
    };
  }

  function postfix(owner: Term): Term {
    if (take('(')) return postfix(call(owner));
    if (take('[')) return postfix(subscript(owner));
    if (!take('.')) return owner;
    const name = tokens[at++];
    return postfix(() => memberOf(owner(), name));
  }

  function signed(): Term {
    if (take('+')) return signed();
    if (take('-')) {
      const term = signed();
      return () => -numberOf(term());
    }
    const base = postfix(atom());
    if (!take('**')) return base;
    const power = signed();
    return () => numberOf(base()) ** numberOf(power());
  }

  /** Each operator of a run, with the term to its right. */
  function run(operators: Operators, operand: () => Term) {
    const steps = [];
    for (let apply = takeOne(operators); apply; apply = takeOne(operators)) steps.push({ apply, right: operand() });
    return steps;
  }

  const leftToRight = (operators: Operators, operand: () => Term) => (): Term => {
    const [left, steps] = [operand(), run(operators, operand)];
    return () => steps.reduce((value, { apply, right }) => apply(value, right()), left());
  };
  const sum = leftToRight(SUMS, leftToRight(PRODUCTS, signed));

  function comparison(): Term {
    if (take('not')) {
      const term = comparison();
      return () => !isTrue(term());
    }
    const [left, steps] = [sum(), run(COMPARISONS, sum)];
    if (steps.length === 0) return left;
    return () => {
      const values = [left(), ...steps.map(({ right }) => right())];
      return steps.every(({ apply }, i) => apply(values[i], values[i + 1]));
    };
  }

  function logical(word: 'and' | 'or'): Term {
    const left = word === 'or' ? logical('and') : comparison();
    if (!take(word)) return left;
    const right = logical(word);
    return () => {
      const value = left();
      return isTrue(value) === (word === 'or') ? value : right();
    };
  }

  function conditional(): Term {
    const usual = logical('or');
    if (!take('if')) return usual;
    const [condition, otherwise] = [logical('or'), take('else') ? conditional() : unexpected()];
    return () => (isTrue(condition()) ? usual() : otherwise());
  }

  const whole = conditional();
  return at < tokens.length ? unexpected() : whole();
}
