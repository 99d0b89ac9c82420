/** What becomes of one table row after its own filter: at each join, group, sort and LIMIT. */
import type { Aggregate, Join, Limit, PlanNode, SetOperation } from "../plan/nodes.ts";
import { columnsOfNode, nodesOfPlan } from "../plan/nodes.ts";
import type { Expr } from "../sql/expression.ts";
import { printWritten } from "../sql/print.ts";
import type { Table } from "../table/table.ts";
import { code, fromMessage, nameRows, type Sentence, say, strong } from "../trace/sentence.ts";
import { QueryError, type Span } from "../values/errors.ts";
import type { Execution } from "../values/execution.ts";
import { PAUSE } from "../values/execution.ts";
import { formatLiteral } from "../values/text-form.ts";
import { formatCount, listOf, plural, shorten } from "../values/wording.ts";
import { causeOf, joinClauses } from "./cause.ts";
import { isSubquery, placesIn, type Route, type Thread } from "./origin.ts";
import { cellReader, type RowRun, rowRunner } from "./row-run.ts";
import { isRowWise, pairStretch, type Stretch, stretchOf } from "./stretch.ts";

export interface Stop {
  /** The operator or the clause. */
  readonly title: string;
  /** The row, or what it has become. */
  readonly subject: "it" | "its group";
  readonly predicate: Sentence;
  readonly span: Span;
  /** The last operator that it has come through, other than filters and projections. */
  readonly node: PlanNode;
  /** Nothing of the row goes further. */
  readonly drops?: boolean;
}

const ROWS_PER_PAUSE = 1024;

export class Journey {
  /** It ended at a LIMIT or an OFFSET. */
  isLeftOut = false;
  readonly stops: Stop[] = [];
  private subject: Stop["subject"] = "it";
  private at = 0;

  /** `run` is the row on the stretch that it last came along. */
  constructor(
    private readonly route: Route,
    private readonly thread: Thread,
    private run: RowRun,
  ) {}

  get isOver(): boolean {
    return this.stops.at(-1)?.drops === true;
  }

  *follow(): Execution<void> {
    const { route } = this;
    try {
      for (let at = 1; at < route.length && !this.isOver; at++) {
        if (isRowWise(route[at])) continue;
        this.at = at;
        if (this.endsInSubquery(at)) return;
        yield* this.through(at);
        if (!this.isOver && at < route.length - 1) yield* this.alongStretch(at);
      }
      if (!this.isOver && (this.stops.length > 0 || route.some(({ kind }) => kind === "set")))
        yield* this.intoResult();
    } catch (error) {
      if (!(error instanceof QueryError)) throw error;
      const predicate = say`gets no further, because ${strong("the query fails")}: ${fromMessage(error.message)}`;
      this.stop("Error", predicate, error.span ?? route[0].span, true);
    }
  }

  private stop(title: string, predicate: Sentence, span: Span, drops = false): void {
    this.stops.push({ title, subject: this.subject, predicate, span, node: this.route[this.at], drops });
  }

  private endsInSubquery(at: number): boolean {
    const node = this.route[at];
    if (node.kind !== "join" || !isSubquery(node) || node.left === this.route[at - 1]) return false;
    this.stop(
      "Subquery",
      say`is one of the rows that ${code(node.result?.name ?? "the subquery")} is answered from`,
      node.span,
    );
    return true;
  }

  private *through(at: number): Execution<void> {
    const node = this.route[at];
    if (node.kind === "join") yield* isSubquery(node) ? this.subquery(node, at) : this.join(node, at);
    if (node.kind === "aggregate") this.group(node);
    if (node.kind === "limit") yield* this.limit(node, at);
    if (node.kind === "set" && node.operator !== "UNION") yield* this.setOperation(node, at);
    if (node.kind === "sort") {
      const origins = yield* this.thread.originsOf(this.thread.nodes[at]);
      const [place] = placesIn(origins);
      this.stop(
        "Sort",
        say`comes at place ${strong(formatCount(place + 1))} of ${formatCount(origins.rowCount)}`,
        node.span,
      );
    }
  }

  /** The row may have become several. The journey goes on with the first that passes. */
  private *alongStretch(at: number): Execution<void> {
    const { thread } = this;
    const stretch = stretchOf(this.route.slice(at));
    const rows = yield* thread.rowsOf(thread.followed(thread.nodes[at]));
    this.run = yield* firstToPass(stretch, rows);
    const { droppedBy, error } = this.run;
    if (error) throw error;
    for (const clause of stretch.clauses.filter(({ kind }) => kind === "filter")) {
      const drops = clause === droppedBy;
      const fate = drops ? say`is ${strong(`dropped by ${clause.name}`)}` : say`passes ${clause.name}`;
      this.stop(
        clause.name,
        say`${fate} because ${joinClauses(causeOf(clause.expr, this.run))}`,
        clause.expr.span,
        drops,
      );
      if (drops) return;
    }
  }

  private *join(node: Join, at: number): Execution<void> {
    const { thread } = this;
    const side = node.left === this.route[at - 1] ? "left" : "right";
    const otherSide = side === "left" ? node.right : node.left;
    const other = tablesUnder(otherSide);
    const input = thread.followed(thread.nodes[at - 1]);
    const pairs = pairStretch({ ...node, [side]: input });
    const matching = { ...(pairs.source as Join), condition: node.condition };
    const { rowCount } = yield* thread.originsOf(matching);
    if (rowCount > 0) {
      this.stop("Join", say`${strong("matches")} ${plural(rowCount, "row")} of ${other}`, node.span);
      return;
    }
    const candidate = yield* thread.rowsOf(pairs.source, 1);
    const keys = node.keys.map((key) => ({
      own: key[side],
      theirs: key[side === "left" ? "right" : "left"],
      ...key,
    }));
    const nullKey = keys.find(({ own, nullsMatch }) => !nullsMatch && this.run.values.get(own) === null);
    // The table may well have such a row, which was dropped on its way here.
    const isWhole = nodesOfPlan(otherSide).every(({ kind }) => kind === "scan" || kind === "project");
    const none = isWhole ? "none" : "none that gets as far as the join";
    let reason = isWhole ? say`there is none` : say`none gets as far as the join`;
    if (keys.length > 0)
      reason = say`${none} has ${code(keys.map(({ own, theirs }) => `${printWritten(theirs)} = ${this.literalOf(own)}`).join(" AND "))}`;
    if (nullKey) reason = say`${code(printWritten(nullKey.own))} is NULL, which equals nothing`;
    if (node.condition && candidate.rowCount > 0)
      reason = say`for the first that it is tried with, ${joinClauses(causeOf(node.condition, rowRunner(pairs, candidate)(0)))}`;
    const isPadded = node.type === side || node.type === "full";
    const fate = strong(isPadded ? "padded with NULLs" : "dropped by the join");
    this.stop(
      "Join",
      say`is ${fate}. It matches no row of ${other}, because ${reason}`,
      node.span,
      !isPadded,
    );
  }

  /** A subquery's answer is a column like any other. Only IN's UNKNOWN needs a word. */
  private *subquery({ test, keys, isNullAware, result, span }: Join, at: number): Execution<void> {
    if (!result || !(test || isNullAware)) return;
    const { thread } = this;
    const position = columnsOfNode(this.route[at]).findIndex(({ id }) => id === result.id);
    const rows = yield* thread.rowsOf(thread.followed(thread.nodes[at]), 1);
    if (position < 0 || cellReader(rows)(position, 0) !== null) return;
    const operand = test?.args[0] ?? keys[0].left;
    const value = operand.kind === "column" ? this.run.column(operand.index) : this.run.values.get(operand);
    const reason =
      value === null
        ? say`${code(printWritten(operand))} is NULL`
        : say`nothing matches, and there is a NULL that might have`;
    this.stop("Subquery", say`gets ${strong("UNKNOWN")} from ${code(result.name)}, because ${reason}`, span);
  }

  private group({ keys, aggregates, span }: Aggregate): void {
    if (keys.length === 0) {
      this.subject = "its group";
      return;
    }
    const values = code(
      shorten(keys.map(({ column, expr }) => `${column.name} = ${this.literalOf(expr)}`).join(", "), 100),
    );
    if (aggregates.length === 0)
      this.stop("Distinct", say`becomes one with every other row that has ${values}`, span);
    else {
      this.stop("Group", say`goes into the group ${values}`, span);
      this.subject = "its group";
    }
  }

  private *limit({ offset, count, per, span }: Limit, at: number): Execution<void> {
    const { thread } = this;
    if ((yield* thread.originsOf(thread.followed(thread.nodes[at]), 1)).rowCount > 0) return;
    const isEarly =
      per.length === 0 &&
      count > 0 &&
      placesIn(yield* thread.originsOf(thread.nodes[at - 1], offset)).length > 0;
    this.stop("Limit", say`is ${strong(`left out by ${isEarly ? "OFFSET" : "LIMIT"}`)}`, span, true);
    this.isLeftOut = true;
  }

  private *setOperation({ operator, inputs, span }: SetOperation, at: number): Execution<void> {
    const { thread } = this;
    if (operator === "EXCEPT" && inputs[1] === this.route[at - 1]) {
      this.stop(operator, say`only ${strong("takes rows like it out")} of the other side`, span, true);
      return;
    }
    const drops = (yield* thread.originsOf(thread.followed(thread.nodes[at]), 1)).rowCount === 0;
    const reason = drops === (operator === "EXCEPT") ? "has an equal row" : "has no equal row";
    this.stop(
      operator,
      say`is ${strong(`${drops ? "dropped" : "kept"} by ${operator}`)}, because the other side ${reason}`,
      span,
      drops,
    );
  }

  private *intoResult(): Execution<void> {
    const root = this.thread.nodes[this.route.length - 1];
    const places = placesIn(yield* this.thread.originsOf(root));
    this.stop("Result", say`ends up in ${strong(say`result ${nameRows(places)}`)}`, root.span);
  }

  private literalOf(expr: Expr): string {
    return shorten(formatLiteral(this.run.values.get(expr) ?? null, expr.type), 40);
  }
}

function* firstToPass(stretch: Stretch, rows: Table): Execution<RowRun> {
  const run = rowRunner(stretch, rows);
  for (let row = 0; row < rows.rowCount; row++) {
    const tried = run(row);
    if (!tried.droppedBy) return tried;
    if (row % ROWS_PER_PAUSE === 0) yield PAUSE;
  }
  return run(0);
}

function tablesUnder(node: PlanNode): Sentence {
  const names = nodesOfPlan(node).flatMap((each) => (each.kind === "scan" ? [`\`${each.name}\``] : []));
  return fromMessage(listOf([...new Set(names)], 3));
}
