/** Importing this completes the table of instructions. */

import { cast, plainCast, roundingCast, spacedCast } from "./wasm/instructions/casts.ts";
import { DATE_FORMATS } from "./wasm/instructions/date-formats.ts";
import { DATES } from "./wasm/instructions/dates.ts";
import { DECIMALS } from "./wasm/instructions/decimals.ts";
import { addInstructions } from "./wasm/instructions/index.ts";
import { NUMBERS } from "./wasm/instructions/numbers.ts";
import { REGEX } from "./wasm/instructions/regex.ts";
import { TEXT } from "./wasm/instructions/text.ts";

addInstructions(
  {
    ...NUMBERS,
    ...DATES,
    ...DATE_FORMATS,
    ...TEXT,
    ...REGEX,
    cast,
    "cast plain": plainCast,
    "cast rounding": roundingCast,
    "cast spaced": spacedCast,
  },
  DECIMALS,
);
