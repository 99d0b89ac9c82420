/** IF and COALESCE. An eager IF picks between finished columns; the lazy ones run each branch on its own rows. */
import { countCopy } from "../../kernels/move/move.ts";
import { IS_KNOWN, IS_UNKNOWN, partition, selectWhere } from "../../kernels/select/select.ts";
import { isNullLiteral } from "../../sql/expression.ts";
import { listRows, type Rows, type Vector, valueReader } from "../../table/vector.ts";
import { work } from "../../trace/work.ts";
import { copyFlattened, setElements } from "./copy-rows.ts";
import type { AdaptedCase, Coalescing, ColumnInput, EagerIf, Input, Instruction, LazyIf } from "./plan.ts";
import type { Runtime } from "./runtime.ts";
import { setDatum } from "./storage.ts";

type Run = (runtime: Runtime, instructions: readonly Instruction[]) => void;

export function readCondition(runtime: Runtime, condition: ColumnInput): Vector {
  return runtime.view(condition);
}

/** The live rows that take THEN, and those that take ELSE. A NULL condition takes ELSE. */
function split(runtime: Runtime, condition: ColumnInput): [Rows, Rows] {
  const truth = runtime.parts.readCondition(runtime, condition);
  runtime.recorder?.routing?.computed(condition.expr, truth, runtime.live, runtime.tableRow);
  work.cellsRead += truth.isRepeating ? 1 : runtime.batch.size;
  return partition(runtime.arena, truth, "row", runtime.live);
}

function beginOutput(runtime: Runtime, target: ColumnInput): void {
  runtime.column(target).init();
  runtime.column(target).isRepeating = false;
}

/** Every live row takes this one branch. */
export function copyWinner(runtime: Runtime, winner: Input, target: ColumnInput): void {
  const { selectedInUse, selected, size } = runtime.batch;
  const source = runtime.column(winner);
  beginOutput(runtime, target);
  source.copySelected(selectedInUse, selected, size, runtime.column(target));
  countCopy(source.isRepeating ? 1 : size);
}

/** Upstream flattens x twice in IF(c, x, x), which loses its saved flags. We flatten each column once. */
function columnsToFlatten({ branches }: EagerIf): ColumnInput[] {
  if (branches.some(({ expr }) => isNullLiteral(expr))) return [];
  const columns = branches.filter((branch) => branch.kind === "column");
  return columns.length === 2 && columns[0].index === columns[1].index ? [columns[0]] : columns;
}

/** Each row takes the branch of its side. */
export function pick(runtime: Runtime, instruction: EagerIf, sides: readonly Rows[]): void {
  const isFlattened = columnsToFlatten(instruction).length > 0;
  instruction.branches.forEach((branch, side) => {
    const copy = isFlattened && branch.kind === "column" ? copyFlattened : setElements;
    copy(runtime.arena, runtime.column(branch), sides[side], runtime.column(instruction.output));
  });
}

export function runEagerIf(runtime: Runtime, instruction: EagerIf): void {
  const { condition, branches, output } = instruction;
  const { selectedInUse, selected, size } = runtime.batch;
  if (runtime.column(condition).isRepeating) {
    const [thenRows] = split(runtime, condition);
    const winner = branches[thenRows.count > 0 ? 0 : 1];
    copyWinner(runtime, winner, output);
    runtime.tell?.conditionals.copiedWinner(condition, winner, output);
    return;
  }

  const flattened = columnsToFlatten(instruction);
  for (const branch of flattened) {
    const column = runtime.column(branch);
    countCopy(column.isRepeating ? size : 0);
    column.flatten(selectedInUse, selected, size);
    runtime.tell?.conditionals.flattened(instruction, branch);
  }
  const sides = split(runtime, condition);
  beginOutput(runtime, output);
  runtime.parts.pick(runtime, instruction, sides);
  countCopy(size);
  runtime.tell?.conditionals.picked(instruction, sides);
  for (const branch of flattened) {
    runtime.column(branch).unFlatten();
    runtime.tell?.conditionals.unFlattened(instruction, branch);
  }
}

/** A level that has run its THEN, and is waiting for the level below to compute its ELSE. */
interface Waiting {
  readonly level: LazyIf["levels"][number];
  /** Undefined when all its rows take ELSE. */
  readonly elseRows?: Rows;
  /** The rows that take THEN, if they are still to be copied. */
  readonly thenRows?: Rows;
  readonly restore: () => void;
}

/** Goes down the nested IFs with ever fewer rows, then copies each result up into the IF above. */
export function runLazyIf(runtime: Runtime, { levels, otherwise }: LazyIf, run: Run): void {
  const waiting: Waiting[] = [];
  let result: Input | undefined;
  for (const level of levels) {
    const { condition, whenTrue, output } = level;
    run(runtime, condition.instructions);
    const [thenRows, elseRows] = split(runtime, condition.result);
    runtime.tell?.conditionals.split(level, thenRows, elseRows);
    if (elseRows.count === 0) {
      run(runtime, whenTrue.instructions);
      copyWinner(runtime, whenTrue.result, output);
      runtime.tell?.conditionals.copiedWinner(condition.result, whenTrue.result, output);
      result = output;
      break;
    }
    const restore = runtime.saveSelection();
    if (thenRows.count === 0) {
      waiting.push({ level, restore });
      continue;
    }
    runtime.narrowedTo(thenRows, () => run(runtime, whenTrue.instructions));
    if (level.writesLast && runtime.parts.mayWriteLast) {
      runtime.tell?.conditionals.postponed(whenTrue.result);
      waiting.push({ level, thenRows, elseRows, restore });
    } else {
      copyThen(runtime, level, thenRows);
      waiting.push({ level, elseRows, restore });
    }
    runtime.live = elseRows;
  }
  if (!result) {
    run(runtime, otherwise.instructions);
    result = otherwise.result;
  }
  for (const { level, thenRows, elseRows, restore } of waiting.toReversed()) {
    restore();
    if (thenRows) copyThen(runtime, level, thenRows);
    if (elseRows) {
      copyRows(runtime, "ELSE", result, elseRows, level.output);
    } else {
      copyWinner(runtime, result, level.output);
      runtime.tell?.conditionals.copiedWinner(level.condition.result, result, level.output);
    }
    result = level.output;
  }
}

function copyThen(runtime: Runtime, { whenTrue, output }: Waiting["level"], rows: Rows): void {
  beginOutput(runtime, output);
  copyRows(runtime, "THEN", whenTrue.result, rows, output);
}

function copyRows(runtime: Runtime, role: string, source: Input, rows: Rows, target: ColumnInput): void {
  setElements(runtime.arena, runtime.column(source), rows, runtime.column(target));
  countCopy(rows.count);
  runtime.tell?.conditionals.setElements(role, source, rows, target);
}

/** All arguments run first, on all live rows. If one has to be guarded, each waits until it is needed instead. */
export function runCoalesce(runtime: Runtime, instruction: Coalescing, run: Run): void {
  const { candidates, guarded, output } = instruction;
  const restore = runtime.saveSelection();
  runtime.tell?.conditionals.enterCoalesce(instruction);
  for (const { instructions, result } of guarded ? [] : candidates) {
    run(runtime, instructions);
    runtime.tell?.conditionals.postponed(result);
  }
  beginOutput(runtime, output);
  for (const [index, { instructions, result }] of candidates.entries()) {
    if (guarded) run(runtime, instructions);
    const { live } = runtime;
    const value = runtime.view(result);
    const isLast = index === candidates.length - 1;
    copyRows(
      runtime,
      `argument ${index + 1}`,
      result,
      isLast ? live : selectWhere(runtime.arena, value, IS_KNOWN, live),
      output,
    );
    runtime.live = selectWhere(runtime.arena, value, IS_UNKNOWN, live);
    if (runtime.batch.size === 0) break;
  }
  restore();
  runtime.tell?.leave();
}

/** VectorUDFAdaptor: the row-at-a-time CASE, called for each live row on the values that its children have made. */
export function runAdaptedCase(runtime: Runtime, instruction: AdaptedCase): void {
  const { live, recorder, tableRow } = runtime;
  const branches = instruction.branches.map(({ condition, result }) => {
    const truth = runtime.view(condition);
    recorder?.routing?.computed(condition.expr, truth, live, tableRow);
    return { isTrue: valueReader(truth), read: valueReader(runtime.view(result)) };
  });
  const readOtherwise = valueReader(runtime.view(instruction.otherwise));
  const output = runtime.column(instruction.output);
  beginOutput(runtime, instruction.output);
  for (const slot of listRows(live)) {
    const read = branches.find(({ isTrue }) => isTrue(slot))?.read ?? readOtherwise;
    const value = read(slot);
    output.isNull[slot] = 0;
    if (value === null) output.markNull(slot);
    else setDatum(output, slot, value);
    work.kernelCalls++;
    work.cellsWritten++;
  }
  runtime.tell?.conditionals.adapted(instruction);
}
