/**
 * Puts a routine's body in the place of its call, which not every browser does by itself. A call costs
 * as much as a short routine does, and hides from the optimizer which arguments are constants.
 */
import { type Code, codeOf, type FunctionSource, routineCalledBy, type ValueType } from "./code.ts";

/** In instructions. A routine this short is always inlined. */
const SHORT = 40;
/** Copies beyond the first take time to assemble, so those of one routine may add only this much. */
const MOST_COPIED = 400;

const flattened = new WeakMap<FunctionSource, FunctionSource>();

export function withCallsInlined(source: FunctionSource): FunctionSource {
  const flat = flattened.get(source) ?? flatten(source);
  flattened.set(source, flat);
  return flat;
}

function codeIn({ body = [], result, returns }: FunctionSource): Code[] {
  return [...body, codeOf(result, returns)];
}

function instructionsOf(codes: Code, found: Code[] = []): Code[] {
  for (const code of codes) {
    if (typeof code !== "object") continue;
    found.push(code);
    instructionsOf(code, found);
  }
  return found;
}

function flatten(source: FunctionSource): FunctionSource {
  const calls = instructionsOf(codeIn(source))
    .flatMap((code) => routineCalledBy(code) ?? [])
    .filter((callee) => callee !== source);
  const inlined = new Set(
    [...new Set(calls)].filter((callee) => {
      const size = instructionsOf(codeIn(withCallsInlined(callee))).length;
      const copies = calls.filter((other) => other === callee).length;
      return size <= SHORT || size * (copies - 1) <= MOST_COPIED;
    }),
  );
  if (inlined.size === 0) return source;

  const locals = { ...source.locals };
  let places = 0;
  const visit = (code: Code): Code => {
    const visited = code.map((part) => (typeof part === "object" ? visit(part) : part));
    const callee = routineCalledBy(code);
    if (!callee || !inlined.has(callee)) return visited;
    const [flat, label] = [withCallsInlined(callee), `${String(code[1]).slice(1)}.${places++}`];
    for (const [name, type] of Object.entries({ ...flat.params, ...flat.locals }))
      locals[`${label}.${name}`] = type;
    return blockOf(flat, visited.slice(2) as Code[], label, callee);
  };
  const codes = codeIn(source).map(visit);
  return { ...source, locals, body: codes.slice(0, -1), result: codes[codes.length - 1] };
}

function zeroOf(type: ValueType): Code {
  return type === "v128" ? ["v128.const", "i64x2", "0", "0"] : codeOf(0, type);
}

/** The locals that `flat` has beyond those that were `written` belong to inner blocks, which clear them. */
function blockOf(flat: FunctionSource, args: readonly Code[], label: string, written: FunctionSource): Code {
  const moved = (code: Code): Code => {
    const parts = code.map((part) => (typeof part === "object" ? moved(part) : part));
    if (code[0] === "return") return ["br", `$${label}`, parts[1]];
    const isNamed = typeof code[1] === "string" && /^(local\.|br|block)/.test(String(code[0]));
    return isNamed ? parts.with(1, `$${label}.${String(code[1]).slice(1)}`) : parts;
  };
  const assign = (name: string, value: Code): Code => ["local.set", `$${label}.${name}`, value];
  return [
    "block",
    `$${label}`,
    ["result", flat.returns ?? "i32"],
    ...Object.keys(flat.params).map((name, index) => assign(name, args[index])),
    ...Object.entries(written.locals ?? {}).map(([name, type]) => assign(name, zeroOf(type))),
    ...codeIn(flat).map(moved),
  ];
}
