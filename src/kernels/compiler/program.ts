/** Puts a loop's nodes in order. Equal nodes become one, and those that no output needs are left out. */

import { bytesOf, type Data, type Node, type Output, TRUE } from "./ir.ts";

export interface Program {
  /** Each comes after those that it reads. */
  readonly nodes: readonly Node[];
  /** Every node's place among them. */
  readonly ids: ReadonlyMap<Node, number>;
  readonly outputs: readonly Output[];
  /** The operands that it reads or writes. */
  readonly operands: readonly number[];
  readonly data: readonly Data[];
  /** Every node has a SIMD form. */
  readonly hasLanes: boolean;
  /** The bytes of the widest lane that it computes with. */
  readonly width: number;
  readonly makesText: boolean;
  /** It is quicker on text that is known to be ASCII. */
  readonly favoursAscii: boolean;
  /** Programs that print alike are the same. */
  readonly text: string;
}

export function programOf(outputs: readonly Output[]): Program {
  const nodes: Node[] = [];
  const ids = new Map<Node, number>();
  const lines = new Map<string, number>();
  const idOf = (node: Node): number => {
    let id = ids.get(node);
    if (id !== undefined) return id;
    const line = `${node.type} ${describe(node, idOf, nodes.length)}`;
    id = lines.get(line) ?? nodes.push(node) - 1;
    lines.set(line, id);
    ids.set(node, id);
    return id;
  };
  const endings = outputs.map((output) => describeOutput(output, idOf));

  const operands = nodes.flatMap((node) => (node.kind === "call" ? node.args : []));
  const computed = [...operands.filter(({ type }) => type !== "i128"), ...outputs.map(({ value }) => value)];
  const inputs = nodes.filter((node) => node.kind === "input");
  return {
    nodes,
    ids,
    outputs,
    operands: [...new Set([...inputs, ...outputs].map(({ operand }) => operand))],
    data: nodes.filter((node) => node.kind === "data"),
    hasLanes: nodes.every(hasLanes) && !outputs.some((output) => output.kind === "fold" && output.place),
    width: Math.max(...computed.map(({ type }) => bytesOf(type))),
    makesText:
      nodes.some((node) => node.kind === "call" && node.operator.room) ||
      outputs.some(({ value }) => value.type === "text"),
    favoursAscii: nodes.some((node) => node.kind === "call" && node.operator.onAscii),
    text: [...lines.keys(), ...endings].join("\n"),
  };
}

export function isAsciiData({ array }: Data): boolean {
  return (array as Uint8Array).every((byte) => byte < 128);
}

function hasLanes(node: Node): boolean {
  return node.kind === "call" ? node.operator.simd !== undefined : node.type !== "text";
}

/** A call with a SIMD form is cheaper than the branch that would skip it. */
export function guardOf(node: Node): Node {
  return node.kind === "call" && !node.operator.simd ? node.guard : TRUE;
}

function describe(node: Node, idOf: (node: Node) => number, nextId: number): string {
  switch (node.kind) {
    case "constant":
      return Object.is(node.value, -0) ? "-0" : String(node.value);
    case "input":
      return `input ${node.operand}`;
    case "data":
      return `data ${nextId} of ${node.type === "text" ? `${node.array.length} ${isAsciiData(node) ? "ASCII" : "other"} bytes` : "any size"}`;
    case "chosen":
      return "chosen";
    case "call": {
      const guard = guardOf(node) === TRUE ? "" : `if ${idOf(node.guard)} `;
      return `${guard}${node.operator.name}(${node.args.map(idOf)})`;
    }
    default:
      return `${node.kind}(${idOf(node.args[0])})`;
  }
}

function describeOutput(output: Output, idOf: (node: Node) => number): string {
  const start = `${output.kind} ${idOf(output.value)} in ${output.operand}`;
  if (output.kind === "store") return output.unless ? `${start} unless ${idOf(output.unless)}` : start;
  if (output.kind === "list") return output.branches ? `${start} by a branch` : start;
  const place = output.place ? ` at ${idOf(output.place)}` : "";
  return `${start} by ${output.operator.name} from ${idOf(output.identity)}${place}`;
}
