import { en } from "zod/locales";
import * as z from "zod/mini";
import { didYouMean } from "../../values/closest.ts";
import { shorten } from "../../values/wording.ts";

const { localeError } = en();

/** Zod's words for a fault, except that a misspelt field or choice gets the name that it is near. */
export const explain: z.core.$ZodErrorMap = (issue) => {
  if (issue.code === "unrecognized_keys" && issue.inst instanceof z.ZodMiniObject) {
    const [key] = issue.keys;
    const near = didYouMean(key, Object.keys(issue.inst.shape));
    if (near) return `There is no field \`${shorten(key, 40)}\` here${near}`;
  }
  if (issue.code === "invalid_value" && typeof issue.input === "string") {
    const near = didYouMean(issue.input, issue.values.map(String));
    if (near) return `There is no choice \`${shorten(issue.input, 40)}\`${near}`;
  }
  return localeError(issue);
};
