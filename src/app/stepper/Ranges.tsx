import type { Strip } from "../../trace/step.ts";
import { listOf } from "../../values/wording.ts";

/** Brackets over the slots in view, and the cursor. The grid stacks those that overlap. */
export function Ranges({ strip, slots }: { readonly strip: Strip; readonly slots: readonly number[] }) {
  const { ranges = [], cursor, cells } = strip;
  if (slots.length === 0 || (ranges.length === 0 && cursor === undefined)) return null;
  const [first, end] = [slots[0], slots[0] + slots.length];

  // Rows with the very same range share one bracket.
  const labelsByColumns = new Map<string, string[]>();
  for (const { label, start, length } of ranges) {
    const [from, to] = [Math.max(start, first), Math.min(start + length, end)];
    const columns = `${from - first + 1} / ${to - first + 1}`;
    if (from < to) labelsByColumns.set(columns, [...(labelsByColumns.get(columns) ?? []), label]);
  }
  const hasCursor =
    cursor !== undefined && cursor >= first && (cursor < end || (cursor === end && end === cells.length));
  return (
    <div className="ranges">
      {[...labelsByColumns].map(([gridColumn, labels]) => (
        <span key={gridColumn} className="range" style={{ gridColumn }} title={listOf(labels)}>
          {listOf(labels, 4)}
        </span>
      ))}
      {hasCursor && (
        <span
          className="cursor"
          style={{ gridColumn: cursor - first + 1 }}
          title={`The next write goes to ${cursor}`}
        >
          ▾next
        </span>
      )}
    </div>
  );
}
