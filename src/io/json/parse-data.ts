/**
 * JSON data, with every number's digits kept. The built-in parser takes a fraction of the time and
 * memory of a lossless one, so it is used, once the numbers that it would change have been wrapped.
 */
import { attempt, QueryError } from "../../values/errors.ts";
import { isRecord, parseJson } from "./parse-json.ts";

const DIGITS_KEY = "\u0000digits";
/** A string, which is passed over, or a number. Python writes NaN and Infinity bare, though JSON has no such numbers. */
const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|NaN|-?Infinity/g;
/** A key that a program repeats is repeated from the first record on. */
export const CHECKED_LENGTH = 2 ** 16;

function wrapNumbers(text: string): string {
  const pieces: string[] = [];
  let done = 0;
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    const number = token[0] === '"' ? undefined : Number(token);
    if (number === undefined || (Number.isFinite(number) && String(number) === token)) continue;
    pieces.push(text.slice(done, index), JSON.stringify({ [DIGITS_KEY]: token }));
    done = index + token.length;
  }
  return pieces.join("") + text.slice(done);
}

export function repeatedKeyIn(text: string): QueryError | undefined {
  const opening = attempt(() => parseJson(text.slice(0, CHECKED_LENGTH), Number));
  return opening instanceof QueryError && opening.message.includes("Duplicate key") ? opening : undefined;
}

/** `firstLine` is where the text starts in its file. */
export function parseData(text: string, firstLine = 1): unknown {
  const repeated = firstLine === 1 && repeatedKeyIn(text);
  if (repeated) throw repeated;
  try {
    return JSON.parse(wrapNumbers(text));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    // The other parser says where.
    parseJson(text, () => 0, firstLine);
    throw new QueryError("syntax", `this is not valid JSON: ${error.message}`);
  }
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return isRecord(value) && !(DIGITS_KEY in value);
}

/** A number, a string or a boolean as it was written. */
export function scalarText(value: unknown): string {
  return String(isRecord(value) ? value[DIGITS_KEY] : value);
}
