/** Runs parsed statements. A name can only ever reach what a module describes. */
import { code, say } from "../../trace/sentence.ts";
import type { Panel } from "../../trace/step.ts";
import { didYouMean } from "../../values/closest.ts";
import { atSpan, QueryError, type Span } from "../../values/errors.ts";
import { listOf, plural } from "../../values/wording.ts";
import { LAB_LIMITS } from "../limits.ts";
import { type Call, type LabOptions, type Scene, type Signature, signatureText } from "../module.ts";
import { count } from "../params.ts";
import { LabRecorder } from "../recorder.ts";
import { CLASSES, kindOf, methodsOf } from "../registry.ts";
import { type Argument, parseScript, type Statement, type Syntax } from "./parse.ts";
import { isLabObject, isValueList, type Value } from "./value.ts";

function mustFind<T>(what: string, name: string, known: ReadonlyMap<string, T>): T {
  if (known.has(name)) return known.get(name) as T;
  const names = [...known.keys()];
  const hint = didYouMean(name, names) ?? (names.length > 0 ? `; there are ${listOf(names, 20)}` : "");
  throw new QueryError("argument", `${what} \`${name}\`${hint}`);
}

function byName<T extends { readonly name: string }>(items: readonly T[]): Map<string, T> {
  return new Map(items.map((item) => [item.name, item]));
}

function membersOf(object: object): Map<string, Value> {
  return new Map(Object.entries(kindOf(object).members?.(object) ?? {}));
}

/** The objects in a value, each with the path that reaches it. */
function* pathsIn(value: Value, path: string): Generator<[string, object]> {
  if (isValueList(value)) {
    for (const [index, item] of value.entries()) yield* pathsIn(item, `${path}[${index}]`);
  } else if (isLabObject(value)) {
    yield [path, value];
    for (const [name, member] of membersOf(value)) yield* pathsIn(member, `${path}.${name}`);
  }
}

export class Interpreter {
  readonly recorder = new LabRecorder();
  private readonly variables = new Map<string, Value>();
  /** What to call an object that has no variable yet. */
  private readonly spellings = new Map<object, string>();
  private text = "";

  constructor(private readonly options: LabOptions) {}

  /** Throws QueryError at the first mistake. What ran before it stays done. */
  run(text: string): void {
    this.text = text;
    let lines = 0;
    for (const statement of parseScript(text)) {
      if (++lines > LAB_LIMITS.statements)
        throw new QueryError("limit", `the lab runs ${LAB_LIMITS.statements} lines`, statement.span);
      if (!this.recorder.isOn) return;
      atSpan(statement.span, () => this.execute(statement));
    }
  }

  /** The variables that hold objects. */
  get named(): [string, object][] {
    return [...this.variables].flatMap(([name, value]) => (isLabObject(value) ? [[name, value]] : []));
  }

  /** Every variable's object at rest, unless it is already drawn inside another. */
  picture(): Panel[] {
    const scene = this.scene();
    const inner = new Set(
      [...scene.objects].flatMap(([path, object]) => (path.includes(".") ? [object] : [])),
    );
    const outer = new Set(this.named.map(([, object]) => object).filter((object) => !inner.has(object)));
    return [...outer].flatMap(scene.draw);
  }

  scene(): Scene {
    const { named } = this;
    const objects = new Map([...named, ...named.flatMap(([name, object]) => [...pathsIn(object, name)])]);
    const names = new Map([...objects].reverse().map(([path, object]) => [object, path]));
    const scene: Scene = {
      ...this.options,
      objects,
      nameOf: (object) => names.get(object) ?? this.spellings.get(object) ?? kindOf(object).className(object),
      draw: (object) => kindOf(object).draw(object, scene.nameOf(object), scene),
      isOn: (name) => this.variables.get(name) === true,
    };
    return scene;
  }

  private execute({ target, value: source, span }: Statement): void {
    if (target && target.kind !== "name") {
      this.assignField(target, this.evaluate(source), span);
      return;
    }
    if (!target && source.kind !== "call")
      throw new QueryError("syntax", "a line is a call, such as `a.reset()`, or an assignment");
    const value = source.kind === "call" ? this.invoke(source, span, target?.name) : this.evaluate(source);
    if (!target) return;
    if (value === undefined) {
      // A call that threw has said so in its step, and the script goes on.
      if (this.recorder.steps.at(-1)?.notice?.kind === "error") return;
      throw this.noValue(source);
    }
    if (isValueList(value) && value.some((item) => isValueList(item) || isLabObject(item)))
      throw new QueryError("unsupported", "a variable may hold a list of plain values only");
    this.variables.set(target.name, value);
    if (source.kind === "new" && isLabObject(value)) this.introduce(target.name, value, span);
  }

  private introduce(name: string, object: object, span: Span): void {
    const kind = kindOf(object);
    const className = kind.className(object);
    this.callAt(span).step({
      op: "new",
      title: className,
      label: `${name} = ${className}`,
      sentence: say`${code(name)} is a new ${className} of ${plural(kind.rowCount(object), "row")}.`,
      panels: this.scene().draw(object),
    });
  }

  private assignField(target: Syntax, value: Value, span: Span): void {
    const member = target.kind === "index" ? target.of : target;
    if (member.kind !== "member")
      throw new QueryError("syntax", "only a name or a field can be assigned to", target.span);
    const object = this.objectOf(member.of);
    const kind = kindOf(object);
    if (!kind.assign) throw new QueryError("argument", `a ${kind.className(object)} has no field to write`);
    const index = target.kind === "index" ? this.indexOf(target.index) : undefined;
    kind.assign(object, { field: member.name, index, value }, this.callAt(span));
  }

  private evaluate(syntax: Syntax): Value {
    return atSpan(syntax.span, () => {
      switch (syntax.kind) {
        case "literal":
          return syntax.value;
        case "list":
          return syntax.items.map((item) => this.evaluate(item));
        case "name":
          return mustFind("nothing is named", syntax.name, this.variables);
        case "new": {
          const labClass = mustFind("there is no class", syntax.name, byName(CLASSES));
          return labClass.build(this.bind(labClass, syntax.args), this.scene());
        }
        case "member": {
          const what = `\`${this.textOf(syntax.of.span)}\` holds no vector named`;
          return mustFind(what, syntax.name, membersOf(this.objectOf(syntax.of)));
        }
        case "index":
          return this.item(syntax.of, this.indexOf(syntax.index));
        case "call": {
          const result = this.invoke(syntax, syntax.span);
          if (result === undefined) throw this.noValue(syntax);
          return result;
        }
      }
    });
  }

  private item(of: Syntax, index: number): Value {
    const items = this.evaluate(of);
    if (isValueList(items) && index < items.length) return items[index];
    throw new QueryError("argument", `\`${this.textOf(of.span)}\` has no item ${index}`);
  }

  private invoke(syntax: Syntax & { kind: "call" }, span: Span, resultName = "result"): Value | undefined {
    const self = this.objectOf(syntax.of);
    const what = `a ${kindOf(self).className(self)} has no method`;
    const method = mustFind(what, syntax.name, byName(methodsOf(self)));
    const result = method.run(self, this.bind(method, syntax.args), this.callAt(span, resultName));
    if (isLabObject(result)) this.spellings.set(result, resultName);
    return result;
  }

  /** Matches arguments to parameters, by position or by name, and reads each. */
  private bind(signature: Signature, args: readonly Argument[]): unknown[] {
    const { params } = signature;
    const usage = `\`${signatureText(signature)}\``;
    const given: Record<string, Value> = {};
    const read = new Map<string, unknown>();
    for (const [place, { name, value }] of args.entries()) {
      atSpan(value.span, () => {
        const param = name ? mustFind(`${usage} has no parameter`, name, byName(params)) : params[place];
        if (!param) throw new QueryError("argument", `${usage} takes ${plural(params.length, "argument")}`);
        if (read.has(param.name)) throw new QueryError("argument", `\`${param.name}\` is given twice`);
        given[param.name] = this.evaluate(value);
        read.set(param.name, param.read(given[param.name]));
      });
    }
    return params.map((param) => {
      if (read.has(param.name)) return read.get(param.name);
      if (!param.fallback) throw new QueryError("argument", `${usage} needs \`${param.name}\``);
      given[param.name] = param.fallback(given);
      return param.read(given[param.name]);
    });
  }

  private callAt(span: Span, resultName = "result"): Call {
    const { recorder } = this;
    const text = this.textOf(span).replace(/\s+/g, " ");
    return {
      ...this.scene(),
      text,
      span,
      resultName,
      recorder,
      step: (draft) => recorder.step({ span, ...draft, label: draft.label ?? text }),
    };
  }

  private objectOf(syntax: Syntax): object {
    const value = this.evaluate(syntax);
    if (isLabObject(value)) return value;
    throw new QueryError("argument", `\`${this.textOf(syntax.span)}\` is not a vector`, syntax.span);
  }

  private indexOf(syntax: Syntax): number {
    return atSpan(syntax.span, () => count("an index").read(this.evaluate(syntax)));
  }

  private noValue({ span }: Syntax): QueryError {
    return new QueryError("argument", `\`${this.textOf(span)}\` returns nothing`, span);
  }

  private textOf({ start, end }: Span): string {
    return this.text.slice(start, end);
  }
}
