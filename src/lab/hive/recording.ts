/** Replays a case that was recorded from hive-storage-api against our classes. */
import {
  type BytesColumnVector,
  type ColumnVector,
  HiveException,
  type ScalarColumnVector,
} from "../../engines/hive/vectors/index.ts";
import { firstDifference } from "../difference.ts";
import { DECIMAL64_WRONG_INDEX, LONG_TO_DOUBLE } from "../replays.ts";
import { withHiveBugs } from "./faults.ts";
import type { ArrayField } from "./fields.ts";
import { bytesFromJson, fromJson, type JsonCell, loadVector, stateOf, type VectorState } from "./state.ts";

/** Each operation has only the arguments that it needs. */
interface RecordedStep {
  readonly op: string;
  readonly on: string;
  readonly from: string;
  readonly to: string;
  readonly selectedInUse: boolean;
  readonly sel: number[] | null;
  readonly size: number;
  readonly preserveData: boolean;
  readonly outIndex: number;
  readonly inIndex: number;
  readonly index: number;
  readonly rows: number[];
  readonly source: string;
  readonly start: number;
  readonly length: number;
  readonly value: unknown;
  readonly returned?: unknown;
  readonly threw?: string;
  readonly message?: string;
  readonly quirk?: readonly string[];
  /** The vectors that changed. */
  readonly after: Readonly<Record<string, VectorState>>;
}

interface HiveCase {
  readonly quirk?: readonly string[];
  readonly initial: Readonly<Record<string, VectorState>>;
  readonly steps: readonly RecordedStep[];
}

const BUG_OF_QUIRK = new Map([
  ["decimal64-wrong-index", DECIMAL64_WRONG_INDEX.id],
  ["long-to-double-copy", LONG_TO_DOUBLE.id],
]);

/** The replays that a case needs, because it shows one of the jar's bugs. */
export function bugsShownBy({ quirk = [], steps }: HiveCase): string[] {
  const quirks = [...quirk, ...steps.flatMap((step) => step.quirk ?? [])];
  return [...new Set(quirks.flatMap((name) => BUG_OF_QUIRK.get(name) ?? []))];
}

/** The first way in which we differ from the recording, comparing every vector after every step. */
export function checkHiveCase(recorded: HiveCase, replay = bugsShownBy(recorded)): string | undefined {
  const vectors = Object.fromEntries(
    Object.entries(recorded.initial).map(([name, state]) => [name, loadVector(state)]),
  );
  let states = recorded.initial;
  for (const [index, step] of recorded.steps.entries()) {
    const place = `step ${index + 1}, ${step.on}.${step.op}`;
    const outcome = withHiveBugs(replay, Object.values(vectors), () => outcomeOf(step, vectors));
    if (step.quirk?.includes("jvm-fault"))
      return "threw" in outcome ? undefined : `${place}: expected an error`;

    states = { ...states, ...step.after };
    const { returned, threw, message } = step;
    const actual = Object.fromEntries(
      Object.entries(vectors).map(([name, vector]) => [name, stateOf(vector)]),
    );
    const difference = firstDifference(
      { returned, threw, message, ...states },
      // The JVM's own messages were not recorded.
      { ...outcome, message: message && outcome.message, ...actual },
    );
    if (difference) return `${place}: ${difference}`;
  }
  return undefined;
}

function outcomeOf(step: RecordedStep, vectors: Readonly<Record<string, ColumnVector>>) {
  try {
    return { returned: perform(step, vectors) };
  } catch (error) {
    if (error instanceof HiveException) return { threw: error.name, message: error.message };
    throw error;
  }
}

function perform(step: RecordedStep, vectors: Readonly<Record<string, ColumnVector>>): unknown {
  const vector = vectors[step.on];
  switch (step.op) {
    case "reset":
    case "init":
    case "unFlatten":
    case "incRef":
    case "decRef":
    case "getRef":
      return vector[step.op]();
    case "flatten":
      return vector.flatten(step.selectedInUse, step.sel, step.size);
    case "setRepeating":
      return vector.setRepeating(Boolean(step.value));
    case "setElement":
      return vector.setElement(step.outIndex, step.inIndex, vectors[step.from]);
    case "copySelected":
    case "copySelectedToDouble":
      return vector.copySelected(step.selectedInUse, step.sel, step.size, vectors[step.to]);
    case "ensureSize":
      return vector.ensureSize(step.size, step.preserveData);
    case "shallowCopyTo":
      return vector.shallowCopyTo(vectors[step.to]);
    case "stringifyValue":
      return step.rows.map((row) => vector.stringifyValue(row));
    case "fill":
      return (vector as ScalarColumnVector<unknown>).fill(fillValue(vector, step.value));
    case "fillWithNulls":
      return (vector as ScalarColumnVector<unknown>).fillWithNulls();
    case "setVal":
    case "setRef":
      return (vector as BytesColumnVector)[step.op](
        step.index,
        bytesFromJson(step.source),
        step.start,
        step.length,
      );
    case "writeIsNull":
      vector.isNull[step.index] = Number(step.value);
      return undefined;
    default:
      throw new Error(`no operation "${step.op}"`);
  }
}

/** A timestamp or an interval is an object with one cell for each of its arrays. */
function fillValue(vector: ColumnVector, value: unknown): unknown {
  if (typeof value !== "object" || value === null) return fromJson(vector, "vector", value as JsonCell);
  return Object.fromEntries(
    Object.entries(value).map(([field, cell]) => [field, fromJson(vector, field as ArrayField, cell)]),
  );
}
