import { type Draw, seededDraw } from "../data.ts";

/** Seeded choices. */
export class Random {
  readonly below: Draw;

  constructor(name: string) {
    this.below = seededDraw(name);
  }

  between(least: number, most: number): number {
    return least + this.below(most - least + 1);
  }

  oneIn(count: number): boolean {
    return this.below(count) === 0;
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)];
  }

  /** Runs one of them. */
  either<T>(...choices: (() => T)[]): T {
    return this.pick(choices)();
  }

  several<T>(least: number, most: number, make: () => T): T[] {
    return Array.from({ length: this.between(least, most) }, make);
  }
}
