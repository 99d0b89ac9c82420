/**
 * Programs print a double with 16 or 17 digits, and a column is DOUBLE only if each would print the same
 * again. Parsing and printing to find that out takes most of such a file's time, so it is worked out instead.
 */

/** A double holds this many digits exactly, so dividing them by a power of ten rounds correctly. */
export const EXACT_DIGITS = 15;
/** Those that a double holds exactly. */
export const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`));

/** In units of the last digit. It is far more than the rounding errors here, and a closer call is left undecided. */
const MARGIN = 1e-6;

const double = new Float64Array(1);
const doubleWords = new Int32Array(double.buffer);

/**
 * The double that prints as the digits of `head`, then those of `tail`, with `scale` of them after the point.
 * NaN if there is none, or if it is not sure.
 */
export function shortestDouble(head: number, tail: number, tailLength: number, scale: number): number {
  const shift = POWERS_OF_TEN[tailLength];
  const divisor = POWERS_OF_TEN[scale];
  const guess = (head * shift + tail) / divisor;
  // What the digits exceed the guess by. The two products are close, so their difference is exact.
  const excess =
    head * shift - guess * divisor + (productError(head, shift) - productError(guess, divisor)) + tail;
  const number = guess + excess / divisor;
  const error = excess - (number - guess) * divisor;

  // Whatever lies within `reach` of the double rounds to it.
  const reach = halfUlp(number) * divisor;
  const isNearest = Math.abs(error) < Math.min(reach, 0.5) - MARGIN;
  const aboveShorter = (tail % 10) - error;
  const isShortest = Math.min(aboveShorter, 10 - aboveShorter) > reach + MARGIN;
  return isNearest && isShortest ? number : Number.NaN;
}

/** What rounding takes from a * b, by Dekker's splitting into halves that multiply exactly. */
function productError(a: number, b: number): number {
  const aHigh = upperHalf(a);
  const bHigh = upperHalf(b);
  const aLow = a - aHigh;
  const bLow = b - bHigh;
  return aHigh * bHigh - a * b + aHigh * bLow + aLow * bHigh + aLow * bLow;
}

function upperHalf(number: number): number {
  const scaled = number * (2 ** 27 + 1);
  return scaled - (scaled - number);
}

/** Half the gap to the next double. NaN for a power of two, whose two gaps differ. */
function halfUlp(number: number): number {
  double[0] = number;
  doubleWords[0] = 0;
  doubleWords[1] &= 0x7ff00000;
  return double[0] === number ? Number.NaN : double[0] * 2 ** -53;
}
