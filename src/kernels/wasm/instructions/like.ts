/** LIKE and ILIKE. A constant pattern becomes code of its own, and any other goes to one general routine. */

import { encodeText, hasUtf8Form } from "../../../table/dictionary.ts";
import { ANY_CHARACTER, type PatternPiece, splitPattern } from "../../../values/functions/like.ts";
import { call, type Node, or } from "../../compiler/ir.ts";
import { Containment } from "../../text/contains.ts";
import {
  after,
  any,
  type Builder,
  block,
  type Code,
  i32,
  i64,
  increase,
  leaveIf,
  not,
  set,
  type Term,
} from "../code.ts";
import { load } from "../lanes.ts";
import { ascii, byteAt, isLetter } from "../routines/bytes.ts";
import { BY_BYTES, nextCharacter, previousCharacter } from "../routines/characters.ts";
import { findBytes } from "../routines/find.ts";
import { matchesLike } from "../routines/like.ts";
import { greatest } from "../routines/numbers.ts";
import { endOf, sizeOf, startOf } from "../spans.ts";
import { foldCase, foldingCase } from "./cases.ts";
import { type Computed, invoke } from "./compose.ts";
import type { Entry, Instructions } from "./entry.ts";

/** Some plain bytes, and where they are in the pattern's table. */
interface Run {
  readonly offset: number;
  readonly size: number;
}

type Token = Run | typeof ANY_CHARACTER;

/** Which way a cursor moves, and the local that it must not pass. */
interface Direction {
  readonly cursor: string;
  readonly limit: string;
  readonly isForward: boolean;
}

/** Longer patterns are not worth their code. */
const LONGEST_COMPILED = 128;
const MOST_TOKENS = 16;
const WORD_BYTES = 8;

class Matcher {
  constructor(
    private readonly table: Term,
    private readonly isAscii: boolean,
  ) {}

  /** The ends are tied to the text's, so they go first. Then each other piece takes its leftmost place. */
  test(text: Term, pieces: readonly Token[][]): Code {
    const [first, ...others] = pieces;
    const last = others.pop();
    const steps = [
      ...this.walk(first, { cursor: "at", limit: "end", isForward: true }, "refused"),
      ...(last
        ? this.walk(last, { cursor: "end", limit: "at", isForward: false }, "refused")
        : [leaveIf("refused", i32.ne("at", "end"))]),
      ...others.flatMap((piece, index) => this.search(piece, index === others.length - 1)),
      set("matches", i32.le_s("at", "end")),
    ];
    const open = [set("at", startOf(text)), set("end", endOf(text)), set("matches", 0)];
    return after([...open, block("refused", steps)], "i32", "matches");
  }

  /** Looks for the piece's longest run, and then for the rest on both its sides. It leaves `at` after the piece, or else past `end`. */
  private search(piece: readonly Token[], isLast: boolean): Code[] {
    const [anchor] = piece.filter((token) => token !== ANY_CHARACTER).sort((a, b) => b.size - a.size);
    if (!anchor) return this.walk(piece, { cursor: "at", limit: "end", isForward: true }, "refused");
    const find: Builder = (from) =>
      findBytes(from, i32.sub("end", anchor.size), i32.add(this.table, anchor.offset), anchor.size);
    const stopIfMissing = leaveIf("refused", i32.gt_s("at", "end"));
    if (piece.length === 1)
      return [set("at", i32.add(find("at"), anchor.size)), ...(isLast ? [] : [stopIfMissing])];

    const place = piece.indexOf(anchor);
    const attempt = [
      set("before", "found"),
      set("behind", i32.add("found", anchor.size)),
      leaveIf("refused", i32.gt_s("behind", "end")),
      ...this.walk(piece.slice(0, place), { cursor: "before", limit: "at", isForward: false }, "missed"),
      ...this.walk(piece.slice(place + 1), { cursor: "behind", limit: "end", isForward: true }, "missed"),
      leaveIf("placed", 1),
    ];
    const retry: Code = [
      "loop",
      set("found", find("found")),
      block("missed", attempt),
      increase("found"),
      ["br", 0],
    ];
    return [set("found", "at"), block("placed", [retry]), set("at", "behind")];
  }

  /** Moves the cursor over the tokens, or else leaves the block `miss`. */
  private walk(tokens: readonly Token[], { cursor, limit, isForward }: Direction, miss: string): Code[] {
    const hasPassed = (isForward ? i32.gt_s : i32.lt_s)(cursor, limit);
    return (isForward ? tokens : tokens.toReversed()).flatMap((token) => {
      if (token === ANY_CHARACTER) {
        const moved = (isForward ? nextCharacter : previousCharacter)(cursor, limit);
        return [
          this.isAscii ? increase(cursor, isForward ? 1 : -1) : set(cursor, moved),
          leaveIf(miss, hasPassed),
        ];
      }
      const start = isForward ? i32.sub(cursor, token.size) : greatest(cursor, 0);
      return [
        increase(cursor, isForward ? token.size : -token.size),
        leaveIf(miss, any(hasPassed, this.differs(start, token))),
      ];
    });
  }

  private differs(address: Term, { offset, size }: Run): Code {
    const words = Array.from({ length: Math.ceil(size / WORD_BYTES) }, (_, word) => {
      const at = word * WORD_BYTES;
      const differences = i64.xor(
        load("i64", i32.add(address, at)),
        load("i64", i32.add(this.table, offset + at)),
      );
      return i64.shl(differences, 8 * Math.max(0, at + WORD_BYTES - size));
    });
    return i64.ne(
      words.reduce((a, b) => i64.or(a, b)),
      0,
    );
  }
}

/** Adds the piece's plain bytes to `bytes`. */
function tokensOf(piece: PatternPiece, bytes: number[]): Token[] {
  const tokens: Token[] = [];
  for (const character of piece) {
    if (character === ANY_CHARACTER) tokens.push(character);
    else {
      const { offset } = tokens.at(-1) ? (tokens.pop() as Run) : { offset: bytes.length };
      tokens.push({ offset, size: bytes.push(...encodeText(character)) - offset });
    }
  }
  return tokens;
}

/** The code depends only on the pattern's shape. Its bytes are in the table. */
export function matchingPieces(written: readonly PatternPiece[]): Instructions | undefined {
  const bytes: number[] = [];
  const pieces = written.map((piece) => tokensOf(piece, bytes));
  if (pieces.flat().length > MOST_TOKENS) return undefined;
  const table = Uint8Array.from(bytes);
  const [first, middle, last] = pieces;
  const isOneRun =
    pieces.length === 3 && first.length + last.length === 0 && middle.length === 1 && middle[0];
  const testing =
    (isAscii: boolean): Builder =>
    (text, ...rest) =>
      new Matcher(rest[rest.length - 1], isAscii).test(text, pieces);
  return {
    table,
    variant: pieces.map((piece) => piece.map((token) => token?.size ?? "_").join(" ")).join("%"),
    locals: { at: "i32", end: "i32", found: "i32", before: "i32", behind: "i32", matches: "i32" },
    scalar: testing(false),
    onAscii: pieces.flat().includes(ANY_CHARACTER) ? testing(true) : undefined,
    containment: isOneRun ? new Containment(table) : undefined,
  };
}

export function isWorthCompiling(pattern?: string): pattern is string {
  return pattern !== undefined && pattern.length <= LONGEST_COMPILED && hasUtf8Form(pattern);
}

/** Undefined if some character has no one stand-in. */
function folded(pattern: string): string | undefined {
  const characters = [...pattern].map(foldCase);
  return characters.includes(undefined) ? undefined : characters.join("");
}

/** The most bytes that a character takes. */
const LONGEST_CHARACTER = 4;

/** A pattern that is only a start or only an end needs no more of the text than that, and the whole of a character on its edge. */
function partThatMatters(text: Node, pieces: readonly PatternPiece[], guard: Node): Node {
  if (pieces.length !== 2 || pieces.every((piece) => piece.length > 0)) return text;
  const sizes = pieces
    .flat()
    .map((character) => (character ? encodeText(character).length : LONGEST_CHARACTER));
  const size = sizes.reduce((a, b) => a + b, LONGEST_CHARACTER);
  const isStart = pieces[0].length > 0;
  const scalar: Builder = (whole) =>
    isStart
      ? BY_BYTES.between(whole, 0, size)
      : BY_BYTES.between(whole, i32.sub(sizeOf(whole), size), sizeOf(whole));
  return call("text", { name: `${isStart ? "first" : "last"} ${size} bytes`, scalar }, [text], guard);
}

/** The definition refuses much longer patterns. */
const LONGEST_PATTERN = 10_000;
const NO_ESCAPE = -1;

function generalLike(escapeCharacter: string): Instructions {
  return {
    scalar: (text, pattern, given) =>
      matchesLike(
        text,
        pattern,
        given ? byteAt(startOf(given)) : escapeCharacter ? ascii(escapeCharacter) : NO_ESCAPE,
      ),
    // Folding a pattern's case must not make or unmake an escape.
    defers: (_text, pattern, given) =>
      any(
        i32.gt_u(sizeOf(pattern), LONGEST_PATTERN),
        given ? any(i32.ne(sizeOf(given), 1), isLetter(byteAt(startOf(given)))) : 0,
      ),
  };
}

export function negation(test: Instructions): Instructions {
  const { scalar, onAscii, containment } = test;
  return {
    ...test,
    scalar: (...args) => not(scalar(...args)),
    onAscii: onAscii && ((...args) => not(onAscii(...args))),
    containment: containment?.negated(),
  };
}

export const like: Entry = (_, { id, params }, written) => {
  const [ignoresCase, escapeCharacter] = [id.includes("ILIKE"), id.endsWith("unescaped") ? "" : "\\"];
  const isConstant = params.length === 2 && isWorthCompiling(written);
  const pattern = isConstant ? (ignoresCase ? folded(written) : written) : undefined;
  const pieces = pattern === undefined ? undefined : splitPattern(pattern, escapeCharacter);
  const compiled = pieces && matchingPieces(pieces);
  const matching = compiled ?? generalLike(escapeCharacter);
  const test = id.startsWith("NOT") ? negation(matching) : matching;
  if (!ignoresCase) return test;

  const compose = (args: readonly Node[], guard: Node): Computed => {
    const texts = compiled ? [partThatMatters(args[0], pieces, guard)] : args.slice(0, 2);
    const folds = texts.map((text) => invoke("text", foldingCase(compiled && pattern), [text], guard));
    const operands = args.map((arg, index) => folds[index]?.value ?? arg);
    const result = invoke("truth", { ...test, name: `${id} ${test.variant}` }, operands, guard);
    return { ...result, isDeferred: or(...[...folds, result].map(({ isDeferred }) => isDeferred)) };
  };
  return { compose };
};
