/** Browsers build a constant vector anew each time round a loop. This moves each into a local, before the loops. */
import type { Code } from "./code.ts";

interface Hoisted {
  /** Each new local's name, and the code that gives its value. */
  readonly constants: ReadonlyMap<string, Code>;
  readonly body: readonly Code[];
}

export function hoistVectors(body: readonly Code[]): Hoisted {
  const constants = new Map<string, Code>();
  const visit = (code: Code, isInLoop: boolean): Code => {
    if (!isInLoop || !isConstantVector(code))
      return code.map((part) =>
        typeof part === "object" ? visit(part, isInLoop || code[0] === "loop") : part,
      );
    const name = code.flat(2).join("_");
    constants.set(name, code);
    return ["local.get", `$${name}`];
  };
  return { body: body.map((statement) => visit(statement, false)), constants };
}

function isConstantVector([name, operand]: Code): boolean {
  if (name === "v128.const") return true;
  return (
    String(name).endsWith(".splat") && typeof operand === "object" && String(operand[0]).endsWith(".const")
  );
}
