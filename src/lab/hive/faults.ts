/** The two bugs of hive-storage-api 2.8.1, laid over the correct classes. */
import { checkIndex } from "../../engines/hive/vectors/column-vector.ts";
import {
  type ColumnVector,
  Decimal64ColumnVector,
  DoubleColumnVector,
  HiveException,
  LongColumnVector,
} from "../../engines/hive/vectors/index.ts";
import { DECIMAL64_WRONG_INDEX, LONG_TO_DOUBLE } from "../replays.ts";
import { partsOf } from "./fields.ts";
import { Interceptor } from "./intercept.ts";

/** Runs `action` with the bugs in `replay` present in these vectors and their children. */
export function withHiveBugs<T>(
  replay: readonly string[],
  vectors: readonly ColumnVector[],
  action: () => T,
): T {
  const interceptor = new Interceptor();
  for (const vector of new Set(vectors.flatMap(partsOf))) {
    if (replay.includes(DECIMAL64_WRONG_INDEX.id) && vector instanceof Decimal64ColumnVector)
      writeAtInputIndex(interceptor, vector);
    if (replay.includes(LONG_TO_DOUBLE.id) && vector instanceof LongColumnVector)
      refuseDenseConversion(interceptor, vector);
  }
  return interceptor.during(action);
}

function writeAtInputIndex(interceptor: Interceptor, vector: Decimal64ColumnVector): void {
  interceptor.around(vector, "copyElement", (copyElement, _, input, inputSlot) => {
    checkIndex(inputSlot, vector.capacity);
    copyElement(inputSlot, input, inputSlot);
  });
}

function refuseDenseConversion(interceptor: Interceptor, vector: LongColumnVector): void {
  interceptor.around(vector, "copySelected", (copySelected, selectedInUse, sel, size, output) => {
    if (selectedInUse || vector.isRepeating || !(output instanceof DoubleColumnVector)) {
      copySelected(selectedInUse, sel, size, output);
      return;
    }
    // Everything but the values is done by the time it throws.
    const values = output.vector.slice();
    copySelected(selectedInUse, sel, size, output);
    output.vector.set(values);
    throw new HiveException("ArrayStoreException", "a long[] cannot be block-copied into a double[]");
  });
}
