/** Made-up text, written as bytes so that ten million rows fit. */
import { copyBytes, encodeText, utf8Dictionary } from "../../table/dictionary.ts";
import { VARCHAR } from "../../values/types.ts";
import { type Draw, flat, type Generate } from "../data.ts";

export const LATIN = "ka lo mi ren tas vu pel dor shi an ex qui bra nto fy wig".split(" ");

/** Letters of one, two and three bytes. None changes its length with its case, on which databases differ. */
export const MIXED = [...LATIN, ..."é ño ül År çe Łó ži ра Мо ск ви λα Δη 東 京 서".split(" ")];

export function drawWord(draw: Draw, syllables: readonly string[]): string {
  return Array.from({ length: 2 + draw(3) }, () => syllables[draw(syllables.length)]).join("");
}

/** A few values are very common, and most are rare. */
export function skewed(draw: Draw, bound: number): number {
  return Math.floor((bound + 1) ** (draw(2 ** 30) / 2 ** 30)) - 1;
}

/** Each row is one of these distinct values. */
export function oneOf(
  values: readonly string[],
  choose: (draw: Draw, bound: number, row: number) => number,
): Generate {
  return (draw, rowCount) => {
    const codes = new Int32Array(rowCount).map((_, row) => choose(draw, values.length, row));
    return flat(VARCHAR, codes, utf8Dictionary(values, true));
  };
}

/** Each row is one piece from each list in turn. */
export function pieced(lists: readonly (readonly string[])[]): Generate {
  const encoded = lists.map((list) => list.map(encodeText));
  const longest = encoded.reduce((sum, list) => sum + Math.max(...list.map(({ length }) => length)), 0);
  return (draw, rowCount) => {
    const bytes = new Uint8Array(longest * rowCount);
    const offsets = new Int32Array(rowCount + 1);
    let end = 0;
    for (let row = 0; row < rowCount; row++) {
      for (const list of encoded) {
        const piece = list[draw(list.length)];
        copyBytes(piece, 0, bytes, end, piece.length);
        end += piece.length;
      }
      offsets[row + 1] = end;
    }
    const codes = new Int32Array(rowCount).map((_, row) => row);
    return flat(VARCHAR, codes, { kind: "utf8", bytes: bytes.slice(0, end), offsets, distinct: false });
  };
}
