import { TURN } from './numbers.js';

/** A seeded stream of random numbers: a Weyl sequence through an integer hash. */
export class Random {
  private state: number;

  constructor(seed: number) {
    this.state = seed | 0;
  }

  uniform(from = 0, to = 1): number {
    this.state = (this.state + 0x9e3779b9) | 0;
    let bits = Math.imul(this.state ^ (this.state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return from + ((to - from) * (((bits ^ (bits >>> 16)) >>> 0) + 0.5)) / 2 ** 32;
  }

  normal(): number {
    return Math.sqrt(-2 * Math.log(this.uniform())) * Math.cos(TURN * this.uniform());
  }
}
