/** Declarations as data, for the vector editor. An edit rewrites one declaration and leaves the rest of the text alone. */
import { attempt, QueryError, type Span } from "../values/errors.ts";
import type { LabClass, Param } from "./module.ts";
import { CLASSES } from "./registry.ts";
import { parseScript, type Syntax } from "./script/parse.ts";
import { isValueList, listIn, Numeral, printValue, type Value } from "./script/value.ts";

/** Whatever the editor does not take apart, such as another vector's name. */
class Verbatim {
  constructor(
    readonly text: string,
    /** The class of the earlier declaration that it names. */
    readonly labClass?: LabClass,
  ) {}
}

/** A constructor with the arguments that were written. */
export class Draft {
  constructor(
    readonly labClass: LabClass,
    readonly args: Readonly<Record<string, Value>>,
  ) {}

  /** Every argument, with the fallbacks for those left out. */
  get fields(): Record<string, Value> {
    const fields = { ...this.args };
    for (const { name, fallback } of this.labClass.params) {
      if (!(name in fields)) fields[name] = fallback ? fallback(fields) : null;
    }
    return fields;
  }

  get slotCount(): number {
    const { fields } = this;
    const lengths = this.labClass.params.filter(isPerSlot).map(({ name }) => listIn(fields[name]).length);
    return Math.max(0, ...lengths, ...this.parallel.map((child) => child.slotCount));
  }

  /** The children whose slots are this vector's rows, as a struct's are. */
  private get parallel(): Draft[] {
    const lists = this.labClass.params.filter(({ shape }) => shape === "objects");
    return lists.flatMap(({ name }) => listIn(this.args[name])).filter((child) => child instanceof Draft);
  }

  classOf(argument: string): LabClass | undefined {
    return classOf(this.args[argument]);
  }

  with(name: string, value: Value): Draft {
    return this.edited({ ...this.args, [name]: value });
  }

  /** The vector keeps its type, so that what one cell holds never changes how the others are read. */
  private edited(args: Readonly<Record<string, Value>>): Draft {
    const [before, after] = [this.fields, new Draft(this.labClass, args).fields];
    const drifting = this.labClass.params.filter(
      ({ name, isInferred }) => isInferred && !(name in args) && before[name] !== after[name],
    );
    const kept = Object.fromEntries(drifting.map(({ name }) => [name, before[name]]));
    return new Draft(this.labClass, { ...args, ...kept });
  }

  /** Typing `null` in a slot, or a value over one, keeps a written-out `isNull` in step. */
  withCell(param: Param<unknown>, slot: number, value: Value): Draft {
    const cells = this.cellsOf(param);
    const edited = this.with(param.name, cells.with(slot, value));
    const { isNull } = this.args;
    if (param.shape === "bits" || !isValueList(isNull) || (value === null) === (cells[slot] === null))
      return edited;
    const marked = edited.with(
      "isNull",
      isNull.map((bit, place) => (place === slot ? new Numeral(Number(value === null)) : bit)),
    );
    return value === null && "noNulls" in this.args ? marked.with("noNulls", false) : marked;
  }

  /** Bits that were left out are zeros. */
  cellsOf({ name, shape }: Param<unknown>): Value[] {
    const cells = listIn(this.fields[name]);
    if (shape !== "bits") return [...cells];
    return Array.from({ length: this.slotCount }, (_, slot) => new Numeral(Number(isSet(cells[slot]))));
  }

  /** One slot more or fewer, in every array that has a cell for each. */
  resized(change: 1 | -1): Draft {
    const { slotCount } = this;
    const resize = (param: Param<unknown>, value: Value): Value => {
      if (!isValueList(value)) return value;
      if (param.shape === "objects")
        return value.map((child) => (child instanceof Draft ? child.resized(change) : child));
      if (!isPerSlot(param) || value.length !== slotCount) return value;
      return change < 0 ? value.slice(0, -1) : [...value, blankLike(value)];
    };
    const given = this.labClass.params.filter(({ name }) => name in this.args);
    return this.edited(
      Object.fromEntries(given.map((param) => [param.name, resize(param, this.args[param.name])])),
    );
  }

  /** Leading arguments that are required go by position, and the rest by name. */
  toString(): string {
    const { name, params } = this.labClass;
    const args = params.flatMap((param, place) => {
      if (!(param.name in this.args)) return [];
      const isPositional = params
        .slice(0, place + 1)
        .every((each) => !each.fallback && each.name in this.args);
      return [(isPositional ? "" : `${param.name}: `) + printField(this.args[param.name])];
    });
    return `${name}(${args.join(", ")})`;
  }
}

export function isPerSlot({ shape }: Param<unknown>): boolean {
  return shape === "cells" || shape === "bits";
}

export function isSet(bit: Value | undefined): boolean {
  return bit === true || String(bit) === "1";
}

function blankLike(cells: readonly Value[]): Value {
  const sample = cells.find((cell) => cell !== null);
  if (sample instanceof Numeral) return new Numeral(0);
  return typeof sample === "boolean" ? false : (sample ?? null);
}

export function printField(value: Value): string {
  return printValue(value, (object) => (object instanceof Verbatim ? object.text : String(object)));
}

function classOf(value: Value | undefined): LabClass | undefined {
  return value instanceof Draft || value instanceof Verbatim ? value.labClass : undefined;
}

function valueOfSyntax(syntax: Syntax, text: string, earlier: readonly Declaration[]): Value {
  if (syntax.kind === "literal") return syntax.value;
  if (syntax.kind === "list") return syntax.items.map((item) => valueOfSyntax(item, text, earlier));
  const named = syntax.kind === "name" ? earlier.findLast(({ name }) => name === syntax.name) : undefined;
  const verbatim = new Verbatim(text.slice(syntax.span.start, syntax.span.end), classOf(named?.value));
  const labClass = syntax.kind === "new" && CLASSES.find(({ name }) => name === syntax.name);
  if (!labClass) return verbatim;
  const names = syntax.args.map(({ name }, place) => name ?? labClass.params[place]?.name);
  const known = new Set(names.filter((name) => labClass.params.some((param) => param.name === name)));
  // Printing the draft must not lose an argument that is misnamed or given twice.
  if (known.size < names.length) return verbatim;
  return new Draft(
    labClass,
    Object.fromEntries(
      syntax.args.map(({ value }, place) => [names[place], valueOfSyntax(value, text, earlier)]),
    ),
  );
}

export interface Declaration {
  readonly name: string;
  readonly value: Value;
  readonly span: Span;
}

/** Undefined if the text is anything but `name = …` lines. */
export function readDeclarations(text: string): Declaration[] | undefined {
  const statements = attempt(() => [...parseScript(text)]);
  if (statements instanceof QueryError) return undefined;
  const declarations: Declaration[] = [];
  for (const { target, value, span } of statements) {
    if (target?.kind !== "name") return undefined;
    declarations.push({ name: target.name, value: valueOfSyntax(value, text, declarations), span });
  }
  return declarations;
}

/** Without a value, the declaration is removed. */
export function rewrite(text: string, { name, span }: Declaration, value?: Value): string {
  const rest = text.slice(span.end);
  const replaced =
    value === undefined ? rest.replace(/^ *;? *\n?/, "") : `${name} = ${printField(value)}${rest}`;
  return text.slice(0, span.start) + replaced;
}

export function starterOf({ name, starter }: LabClass): Value {
  return readField(`${name}(${starter})`, "object");
}

/** What was typed in an input, as the script would read it. Words that are no literal are text, except where a vector's name is wanted. */
export function readField(typed: string, shape: Param<unknown>["shape"]): Value {
  if (/^(null)?$/i.test(typed.trim())) return null;
  const text = `x = ${withWholePart(typed)}`;
  const [declaration, extra] = readDeclarations(text) ?? [];
  if (!declaration || extra || declaration.span.end < text.trimEnd().length) return typed;
  return declaration.value instanceof Verbatim && shape !== "object" ? typed : declaration.value;
}

/** A script has no `+5` or `.5`, but people type them. */
function withWholePart(typed: string): string {
  return typed.replace(/^\s*\+(?=[\d.])/, "").replace(/^\s*(-?)\.(?=\d)/, (_, sign) => `${sign}0.`);
}
