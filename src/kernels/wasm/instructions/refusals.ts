/** For a cast from text that gives NULL where it fails. Most bad text is plainly bad, and need not be deferred. */
import { encodeText } from "../../../table/dictionary.ts";
import type { Operation } from "../../../values/operation.ts";
import { isInteger, isTemporal, typeName } from "../../../values/types.ts";
import { and, not } from "../../compiler/ir.ts";
import { nodeTypeOf } from "../../compiler/nulls.ts";
import { all, i32, increase, not as isZero, returnIf, routine, set, whileLoop } from "../code.ts";
import { byteAt } from "../routines/bytes.ts";
import { least } from "../routines/numbers.ts";
import { endOf, sizeOf, span, startOf } from "../spans.ts";
import { type Composition, invoke } from "./compose.ts";
import type { Instructions, Operator } from "./entry.ts";

const [FOREIGN, ALLOWED, DIGIT] = [0, 1, 2];
/** All that some dialect trims. */
const SPACES =
  " \t\n\v\f\r\u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000\ufeff";
/** The only numbers without a digit are NaN and the infinities. */
const SHORTEST_WORD = 3;
/** Every form of a time starts with a year, and some take anything after the day. */
const YEAR_DIGITS = 4;

/** What a spelling may have beside digits and spaces. */
function symbolsOf({ returns, apply }: Operation): string {
  if (isTemporal(returns)) return "";
  if (!isInteger(returns)) return returns.kind === "DOUBLE" ? "+-.edfnaity" : "+-.e";
  const takes = (text: string) => apply(text as never) !== null;
  return `+-${takes("1.0") ? "." : ""}${takes("1e1") ? "_xabcdef" : ""}`;
}

function alphabetOf(symbols: string): Uint8Array {
  const alphabet = new Uint8Array(256).fill(FOREIGN);
  for (const byte of encodeText(SPACES + symbols + symbols.toUpperCase())) alphabet[byte] = ALLOWED;
  for (const byte of encodeText("0123456789")) alphabet[byte] = DIGIT;
  return alphabet;
}

const isHopeless = routine("isHopeless", {
  params: { text: "i64", alphabet: "i32" },
  locals: { at: "i32", kind: "i32", kinds: "i32" },
  body: [
    set("at", startOf("text")),
    whileLoop(i32.lt_s("at", endOf("text")), [
      set("kind", byteAt("alphabet", byteAt("at"))),
      returnIf(i32.eq("kind", FOREIGN), 1),
      set("kinds", i32.or("kinds", "kind")),
      increase("at"),
    ]),
  ],
  result: all(isZero(i32.and("kinds", DIGIT)), i32.lt_u(sizeOf("text"), SHORTEST_WORD)),
});

export function withRefusals(parsing: Instructions, operation: Operation): Composition {
  const { id, returns } = operation;
  const parser = { ...parsing, name: `${id} to ${typeName(returns)}` };
  const judge: Operator = {
    name: isTemporal(returns) ? "is no time" : "is no number",
    table: alphabetOf(symbolsOf(operation)),
    scalar: (text, alphabet) =>
      isHopeless(
        isTemporal(returns) ? span(startOf(text), least(sizeOf(text), YEAR_DIGITS)) : text,
        alphabet,
      ),
  };
  return {
    compose: (args, guard) => {
      const { value, isDeferred } = invoke(nodeTypeOf(returns), parser, args, guard);
      const isNull = and(isDeferred, invoke("truth", judge, args, and(guard, isDeferred)).value);
      return { value, isNull, isDeferred: and(isDeferred, not(isNull)) };
    },
  };
}
