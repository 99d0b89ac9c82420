/** Draws the matcher tree as it runs: the open matchers from the root down, and the children they have finished. */
import { copyRows, difference } from "../../kernels/row-sets.ts";
import { IS_TRUE, IS_UNKNOWN, selectWhere } from "../../kernels/select.ts";
import type { ColumnRef, Expr } from "../../sql/expression.ts";
import { printSql } from "../../sql/print.ts";
import { firstRows, listRows, type Rows, type Vector } from "../../table/vector.ts";
import type { Recorder } from "../../trace/recorder.ts";
import { bracketed, code, nameRows, type Sentence, say, strong } from "../../trace/sentence.ts";
import { type Badge, type Line, MARK, type Mark, type Panel, type StepDraft } from "../../trace/step.ts";
import { flowOf, marksOf, maskStrip, stripOf } from "../../trace/strips.ts";
import { plural } from "../../values/wording.ts";
import { rowsOf } from "../shared/batch-pictures.ts";
import { quote } from "../shared/steps.ts";
import { type Dimension, idsOf } from "./dimension.ts";
import type { Cursor, Matcher } from "./matcher.ts";
import type { ReadableVectorMatch } from "./vector-match.ts";

/** What there is to say about a matcher that reads values. */
export interface Leaf {
  readonly expr: Expr;
  readonly className: string;
  readonly selector: string;
  readonly column?: ColumnRef;
  readonly dimension?: Dimension;
  /** The dictionary id it looks for. */
  readonly id?: number;
  /** Its trick, as a sentence. */
  readonly how?: string;
}

type Role = "AND" | "OR" | "NOT" | "IS TRUE" | "IS FALSE";

const DUTIES: Readonly<Record<Role, string>> = {
  AND: "gives each child the last one's match",
  OR: "gives each child the rows still open",
  NOT: "flips includeUnknown",
  "IS TRUE": "turns includeUnknown off",
  "IS FALSE": "turns includeUnknown on",
};

/** A combinator whose `match` has begun. */
interface Open {
  readonly matcher: Matcher;
  readonly role: Role;
  readonly mask: Rows;
  readonly includeUnknown: boolean;
  accepted?: Rows;
  /** Its latest finished children. */
  children: Panel[];
}

const MOST_ANCESTORS = 4;
const MOST_SIBLINGS = 2;
const MOST_ENTRIES = 12;

export class MatchNarrator {
  private readonly open: Open[] = [];

  constructor(
    private readonly recorder: Recorder,
    private readonly cursor: Cursor,
  ) {}

  enter(matcher: Matcher, role: Role, mask: ReadableVectorMatch, includeUnknown: boolean): void {
    const node: Open = { matcher, role, mask: copyRows(mask.rows), includeUnknown, children: [] };
    const focus = this.combinatorPanel(node, this.open.length, [this.mask("mask in", node.mask, MARK.read)]);
    this.recorder.enter({
      op: "match",
      title: signature(matcher.className, includeUnknown),
      label: role,
      span: matcher.expr.span,
      sentence: this.introduce(node),
      panels: [...this.tree(this.open), { ...focus, focus: true, footer: this.selection(node.mask) }],
    });
    this.open.push(node);
  }

  private introduce({ role, mask, includeUnknown }: Open): Sentence {
    const rows = plural(mask.count, "row");
    const flag = (value: boolean) => code(`includeUnknown = ${value}`);
    switch (role) {
      case "AND":
        return say`AND gets ${rows}. Each child's match is ${strong("the next child's mask")}, so the work shrinks as it goes.`;
      case "OR":
        return say`OR gets ${rows}. Each child sees ${strong("only the rows that no earlier child accepted")}.`;
      case "NOT":
        return say`NOT will keep what its child does not match. UNKNOWN rows must ${includeUnknown ? "stay" : "go"}, so it ${strong("flips the flag")} and asks with ${flag(!includeUnknown)}.`;
      case "IS TRUE":
        return say`IS TRUE is never UNKNOWN, so it ${strong("ignores its own flag")} and asks with ${flag(false)}.`;
      case "IS FALSE":
        return say`IS FALSE keeps the rows that are neither TRUE nor UNKNOWN, so it ${strong("ignores its own flag")} and asks with ${flag(true)}.`;
    }
  }

  matched(
    leaf: Leaf,
    mask: ReadableVectorMatch,
    includeUnknown: boolean,
    truth: Vector,
    match: ReadableVectorMatch,
  ): void {
    const { rowCount } = this.cursor.batch;
    const visited = (mark: Mark) => marksOf(rowCount, MARK.skipped, [mask.rows, mark]);
    const truthStrip = stripOf("truth", truth, visited(MARK.idle));
    const heading = {
      title: printSql(leaf.expr, 44),
      subtitle: leaf.selector,
      indent: this.open.length,
      rows: rowsOf(this.cursor.batch),
    };
    const examined = match === mask ? "returns the mask itself" : `mask of ${plural(mask.size, "row")}`;
    const focus: Panel = {
      ...heading,
      focus: true,
      badges: [flagBadge(includeUnknown), { text: examined }],
      lines: [
        this.mask("mask in", mask.rows, MARK.read),
        ...this.values(leaf, visited(MARK.read)),
        truthStrip,
        this.mask("match out", match.rows, MARK.written),
      ],
      footer: this.selection(match.rows),
    };
    this.recorder.step({
      op: "match",
      title: signature(leaf.className, includeUnknown),
      label: printSql(leaf.expr),
      isSignature: includeUnknown && this.open.at(-1)?.accepted !== undefined,
      span: leaf.expr.span,
      sentence: this.verdict(leaf, mask.rows, includeUnknown, truth),
      panels: [...this.tree(this.open), focus],
    });
    this.remember({
      ...heading,
      badges: [flagBadge(includeUnknown)],
      lines: [truthStrip, this.mask("match out", match.rows, MARK.idle, "child")],
    });
  }

  private verdict({ expr, how }: Leaf, mask: Rows, includeUnknown: boolean, truth: Vector): Sentence {
    if (mask.count === 0)
      return say`${quote(expr)} is called with an ${strong("empty mask")}, so it has nothing to do.`;
    const trues = this.rows(selectWhere(truth, IS_TRUE, mask));
    const unknown = selectWhere(truth, IS_UNKNOWN, mask);
    const trick = how ? ` ${how}` : "";
    if (unknown.count === 0) return say`${quote(expr)} accepts ${strong(trues)}.${trick}`;
    if (!includeUnknown)
      return say`${quote(expr)} accepts ${strong(trues)}. It is UNKNOWN for ${this.rows(unknown)}, which does not count here.${trick}`;
    const also = strong(`${this.rows(unknown)} (UNKNOWN)`);
    return say`With ${code("includeUnknown")} on, UNKNOWN counts as a match: ${quote(expr)} accepts ${trues === "no row" ? "only" : `${trues} (TRUE) and`} ${also}.${trick}`;
  }

  private values({ column, dimension, id: wanted }: Leaf, marks: string): Line[] {
    if (!column) return [];
    const vector = this.cursor.batch.columns[column.index];
    if (!dimension) return [stripOf("values", vector, marks)];
    const ids = { ...idsOf(dimension, vector, firstRows(marks.length)), isNull: null };
    const { names } = dimension;
    const shown = new Set([...names.slice(0, MOST_ENTRIES).keys(), wanted ?? 0]);
    const entries = [...shown].map((id) => ({
      id,
      text: names[id],
      mark: id === wanted ? MARK.read : MARK.idle,
    }));
    return [
      { kind: "dictionary", label: "dictionary", entries, size: names.length },
      stripOf("ids", ids, marks),
    ];
  }

  accepted(soFar: ReadableVectorMatch): void {
    this.current.accepted = copyRows(soFar.rows);
  }

  added(latest: ReadableVectorMatch, soFar: ReadableVectorMatch): void {
    const before = this.current.accepted ?? firstRows(0);
    this.accepted(soFar);
    const marks = marksOf(
      this.cursor.batch.rowCount,
      MARK.skipped,
      [before, MARK.idle],
      [latest.rows, MARK.written],
    );
    this.report(
      "addAll",
      "VectorMatch.addAll",
      [{ ...this.mask("accepted so far", soFar.rows, MARK.idle, "out"), marks }],
      soFar.rows,
      {
        sentence: say`${strong("addAll")} adds the child's match (${this.rows(latest.rows)}) to OR's own, which now has ${strong(this.rows(soFar.rows))}.`,
        flows: [flowOf("child", latest.rows, "out", latest.rows)],
      },
    );
  }

  united(match: ReadableVectorMatch, skipped: number): void {
    if (skipped > 0)
      this.stopped(
        match,
        say`Every row is already accepted, so OR ${strong(`skips ${plural(skipped, "child", "children")}`)}.`,
      );
    this.leave(match);
  }

  intersected(match: ReadableVectorMatch, skipped: number): void {
    if (skipped > 0)
      this.stopped(
        match,
        say`The mask is empty, so AND ${strong(`skips ${plural(skipped, "child", "children")}`)}.`,
      );
    this.leave(match);
  }

  removed(matched: ReadableVectorMatch, match: ReadableVectorMatch): void {
    const { role, mask } = this.current;
    const lines = [
      this.mask("mask in", mask, MARK.read, "in"),
      this.mask("match out", match.rows, MARK.written, "out"),
    ];
    this.report("removeAll", "VectorMatch.removeAll", lines, match.rows, {
      sentence: say`${role} takes its child's match (${this.rows(matched.rows)}) away from its mask. That leaves ${strong(this.rows(match.rows))}.`,
      flows: [flowOf("in", difference(mask, matched.rows), "out", match.rows)],
    });
    this.leave(match);
  }

  leave(match: ReadableVectorMatch): void {
    const node = this.current;
    this.open.pop();
    this.recorder.leave(`${node.mask.count} → ${match.size}`);
    this.remember(
      this.combinatorPanel(node, this.open.length, [this.mask("match out", match.rows, MARK.idle, "child")]),
    );
  }

  private stopped(match: ReadableVectorMatch, sentence: Sentence): void {
    this.report(
      "stop early",
      this.current.matcher.className,
      [this.mask("match out", match.rows, MARK.written)],
      match.rows,
      { sentence },
    );
  }

  /** A step about the innermost open matcher. */
  private report(
    op: string,
    title: string,
    lines: Line[],
    result: Rows,
    rest: Pick<StepDraft, "sentence" | "flows">,
  ): void {
    const node = this.current;
    const focus = {
      ...this.combinatorPanel(node, this.open.length - 1, lines),
      focus: true,
      footer: this.selection(result),
    };
    const panels = [...this.tree(this.open.slice(0, -1), false), focus, ...node.children];
    this.recorder.step({ op, title, label: op, span: node.matcher.expr.span, panels, ...rest });
  }

  private get current(): Open {
    return this.open[this.open.length - 1];
  }

  private remember(child: Panel): void {
    const parent = this.open.at(-1);
    // Only the newest child is where a flow starts.
    const older = (panel: Panel): Panel => ({
      ...panel,
      lines: panel.lines.map((line) => ({ ...line, id: undefined })),
    });
    if (parent) parent.children = [...parent.children.slice(1 - MOST_SIBLINGS).map(older), child];
  }

  private tree(ancestors: readonly Open[], withSiblings = true): Panel[] {
    const panels = ancestors.map((node, depth) => ({ node, depth })).slice(-MOST_ANCESTORS);
    const above = panels.map(({ node, depth }) => {
      const line = node.accepted
        ? this.mask("accepted so far", node.accepted, MARK.idle)
        : this.mask("mask in", node.mask, MARK.idle);
      return this.combinatorPanel(node, depth, [line]);
    });
    return [...above, ...((withSiblings && ancestors.at(-1)?.children) || [])];
  }

  private combinatorPanel({ role, includeUnknown }: Open, indent: number, lines: Line[]): Panel {
    return {
      title: role,
      subtitle: DUTIES[role],
      indent,
      rows: rowsOf(this.cursor.batch),
      badges: [flagBadge(includeUnknown)],
      lines,
    };
  }

  private mask(label: string, rows: Rows, mark: Mark, id?: string) {
    return maskStrip(label, rows, this.cursor.batch.rowCount, mark, id);
  }

  private selection(rows: Rows): string {
    return `selection = ${bracketed(listRows(rows))}`;
  }

  private rows(rows: Rows): string {
    return nameRows(rowsOf(this.cursor.batch, rows));
  }
}

function signature(className: string, includeUnknown: boolean): string {
  return `${className}.match(mask, includeUnknown = ${includeUnknown})`;
}

function flagBadge(includeUnknown: boolean): Badge {
  return { text: `includeUnknown ${includeUnknown}`, mark: includeUnknown ? MARK.read : MARK.idle };
}
