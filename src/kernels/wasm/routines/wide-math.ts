/** Arithmetic on 128-bit integers. */
import { all, type Builder, choose, f64, i64, returnIf, routine, set, type Term } from "../code.ts";
import { wide } from "./wide.ts";

const { low, high, pair, constant, from } = wide;

const ONE = { a: "v128" } as const;
const TWO = { a: "v128", b: "v128" } as const;

const lowSum = i64.add(low("a"), low("b"));
const add = routine("wideAdd", {
  params: TWO,
  returns: "v128",
  result: pair(lowSum, i64.add(i64.add(high("a"), high("b")), i64.extend_i32_u(i64.lt_u(lowSum, low("a"))))),
});

const borrow = i64.extend_i32_u(i64.lt_u(low("a"), low("b")));
const sub = routine("wideSub", {
  params: TWO,
  returns: "v128",
  result: pair(i64.sub(low("a"), low("b")), i64.sub(i64.sub(high("a"), high("b")), borrow)),
});

const lowHalf = (word: Term) => i64.and(word, 0xffffffff);
const highHalf = (word: Term) => i64.shr_u(word, 32);

/** The high word of an unsigned product, by long multiplication on 32-bit halves. */
const highProduct = routine("highProduct", {
  params: { a: "i64", b: "i64" },
  locals: { first: "i64", second: "i64" },
  returns: "i64",
  body: [
    set(
      "first",
      i64.add(i64.mul(highHalf("a"), lowHalf("b")), highHalf(i64.mul(lowHalf("a"), lowHalf("b")))),
    ),
    set("second", i64.add(i64.mul(lowHalf("a"), highHalf("b")), lowHalf("first"))),
  ],
  result: i64.add(i64.mul(highHalf("a"), highHalf("b")), i64.add(highHalf("first"), highHalf("second"))),
});

const crossProducts = i64.add(i64.mul(low("a"), high("b")), i64.mul(high("a"), low("b")));
const mul = routine("wideMul", {
  params: TWO,
  returns: "v128",
  result: pair(i64.mul(low("a"), low("b")), i64.add(highProduct(low("a"), low("b")), crossProducts)),
});

const fits32Bits = (word: Term) => i64.lt_u(i64.add(word, 2 ** 31), 2 ** 32);
const ifNegative = (sign: Term, word: Term) => i64.and(i64.shr_s(sign, 63), word);

/** The product of two i64s. */
const product = routine("wideProduct", {
  params: { a: "i64", b: "i64" },
  returns: "v128",
  body: [returnIf(all(fits32Bits("a"), fits32Bits("b")), from(i64.mul("a", "b")))],
  result: pair(
    i64.mul("a", "b"),
    i64.sub(highProduct("a", "b"), i64.add(ifNegative("a", "b"), ifNegative("b", "a"))),
  ),
});

const negate: Builder = (a) => sub(constant(0n), a);
const isNegative: Builder = (a) => i64.lt_s(high(a), 0);
const magnitude = routine("wideMagnitude", {
  params: ONE,
  returns: "v128",
  result: choose(isNegative("a"), negate("a"), "a"),
});

/** `size` with the sign of an i64. */
const withSign = routine("wideWithSign", {
  params: { size: "v128", sign: "i64" },
  returns: "v128",
  result: choose(i64.lt_s("sign", 0), negate("size"), "size"),
});

/** Long division on 32-bit halves, for a number that is not negative and a divisor of 32 bits. */
const divide = routine("wideDivide", {
  params: { a: "v128", divisor: "i64" },
  locals: { middle: "i64", last: "i64" },
  returns: "v128",
  body: [
    returnIf(i64.eqz(high("a")), pair(i64.div_u(low("a"), "divisor"), 0)),
    set("middle", i64.or(i64.shl(i64.rem_u(high("a"), "divisor"), 32), highHalf(low("a")))),
    set("last", i64.or(i64.shl(i64.rem_u("middle", "divisor"), 32), lowHalf(low("a")))),
  ],
  result: pair(
    i64.or(i64.shl(i64.div_u("middle", "divisor"), 32), i64.div_u("last", "divisor")),
    i64.div_u(high("a"), "divisor"),
  ),
});

/** Rounds the top 64 bits. Their last bit is set if any lower one is, so that a tie is a true tie. */
const toDouble = routine("wideToDouble", {
  params: ONE,
  locals: { size: "v128", spare: "i64", top: "i64" },
  returns: "f64",
  body: [
    returnIf(i64.eq(high("a"), i64.shr_s(low("a"), 63)), f64.convert_i64_s(low("a"))),
    set("size", magnitude("a")),
    set("spare", i64.clz(i64.or(high("size"), 1))),
    set("top", i64.or(i64.shl(high("size"), "spare"), i64.shr_u(low("size"), i64.sub(64, "spare")))),
    set("top", i64.or("top", i64.extend_i32_u(i64.ne(i64.shl(low("size"), "spare"), 0)))),
  ],
  result: f64.copysign(
    f64.mul(f64.convert_i64_u("top"), f64.convert_i64_u(i64.shl(1, i64.sub(64, "spare")))),
    f64.convert_i64_s(high("a")),
  ),
});

export const wideMath = { add, sub, mul, product, divide, negate, withSign, magnitude, toDouble };
