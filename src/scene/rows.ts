/** The rows that a panel's heading and each kind of line take up. */
import { type CodeLine, type DictionaryLine, MARK, type Panel, type Strip } from "../trace/step.ts";
import { formatCount, listOf, shorten } from "../values/wording.ts";
import { fitDense, fitLook, squeezedFont } from "./fit.ts";
import {
  type Chip,
  type Extent,
  FONT_SIZE,
  type Grid,
  type RowContent,
  type SceneSlot,
  SLOT_GAP,
} from "./scene.ts";
import { lookOf } from "./slot.ts";
import { monoWidth, roomFor, wrap } from "./text.ts";

const INDENT = 16;
const MAX_INDENT = 6;
const ELBOW = 17;
const CHIP = { padding: 18, gap: 4, longest: 48 };
const CODE_LABEL = 72;

/** Chips side by side from `left`, on as many rows as they need. */
function flowChips(chips: readonly Omit<Chip, keyof Extent>[], left: number, right: number): Chip[][] {
  const rows: Chip[][] = [];
  let x = Infinity;
  for (const chip of chips) {
    const code = chip.code === undefined ? "" : `${chip.code} `;
    const text = shorten(
      chip.text,
      Math.max(4, Math.min(CHIP.longest, roomFor(right - left - CHIP.padding, FONT_SIZE.chip)) - code.length),
    );
    const width = monoWidth(code + text, FONT_SIZE.chip) + CHIP.padding;
    if (x + width > right) {
      rows.push([]);
      x = left;
    }
    rows[rows.length - 1].push({ ...chip, text, x, width });
    x += width + CHIP.gap;
  }
  return rows;
}

/** Badges sit at the right of the title if they fit there, and otherwise under it. */
export function headRows(
  { title, subtitle = "", indent = 0, badges = [] }: Panel,
  width: number,
): RowContent[] {
  const x = indent > 0 ? (Math.min(indent, MAX_INDENT) - 1) * INDENT + ELBOW : 0;
  const titles = wrap([{ text: title, font: "mono" }], FONT_SIZE.title, width - x).map(
    (runs) => runs[0]?.text ?? "",
  );
  const end = x + monoWidth(titles[titles.length - 1], FONT_SIZE.title) + 8;
  const rows = flowChips(badges, 0, width);
  const last = rows.at(0)?.at(-1);
  const used = last ? last.x + last.width : 0;
  const isBeside = rows.length === 1 && end + used <= width;
  const beside = isBeside ? rows[0].map((chip) => ({ ...chip, x: chip.x + width - used })) : [];
  const heads = titles.map((text, index): RowContent => {
    const isLast = index === titles.length - 1;
    const room = Math.max(0, width - end - (isBeside ? used + 8 : 0));
    const detail = { text: isLast ? subtitle : "", x: end, width: room };
    return {
      kind: "head",
      title: text,
      x,
      hasElbow: indent > 0 && index === 0,
      subtitle: detail,
      badges: isLast ? beside : [],
    };
  });
  return [
    ...heads,
    ...(isBeside ? [] : rows.map((chips): RowContent => ({ kind: "badges", badges: chips }))),
  ];
}

export function codeRows({ label, fragments, mark, indent }: CodeLine, width: number): RowContent[] {
  const left = indent === undefined ? CODE_LABEL : Math.min(indent * INDENT, width / 2);
  const runs = fragments.map(({ text, marked }) => ({
    text,
    font: "mono" as const,
    mark: marked && mark !== MARK.idle ? mark : undefined,
  }));
  return wrap(runs, FONT_SIZE.code, width - left - INDENT).map((line, index) => ({
    kind: "code",
    label: index === 0 ? label : "",
    left: index === 0 || indent === undefined ? left : left + INDENT,
    fragments: line,
  }));
}

export function dictionaryRows(
  { label, entries, size }: DictionaryLine,
  left: number,
  width: number,
): RowContent[] {
  const chips = entries.map(({ id, text, mark }) => ({
    code: id,
    text: text === "" ? "''" : (text ?? "NULL"),
    mark,
    isNull: text === null,
  }));
  const more = size > entries.length ? [{ text: `and ${formatCount(size - entries.length)} more` }] : [];
  const rows = flowChips([...chips, ...more], left + SLOT_GAP, width);
  return (rows.length > 0 ? rows : [[]]).map((row, index) => ({
    kind: "entries",
    label: index === 0 ? label : "",
    left,
    entries: row,
  }));
}

export function noteRows(text: string, width: number): RowContent[] {
  return wrap([{ text, font: "mono" }], FONT_SIZE.label, width).map((runs) => ({
    kind: "note",
    text: runs[0]?.text ?? "",
  }));
}

/** What the layout knows of a slot, beyond what its strip says. */
type Identity = Pick<SceneSlot, "id" | "row" | "isFollowed" | "isBlamed">;

/** A dense strip is drawn whole, over as many rows as it needs. */
export function stripRows(
  strip: Strip,
  id: string,
  inView: readonly number[],
  grid: Grid & { readonly width: number },
  identify: (slot: number) => Identity,
): RowContent[] {
  const { left, pitch, width } = grid;
  const row = (slots: readonly number[], own: Grid, label: string, rowId: string): RowContent[] => {
    const present = slots.filter((slot) => slot < strip.cells.length);
    const looks = present.map((slot) => lookOf(strip, slot));
    const fontSize = squeezedFont(looks, own);
    const drawn = present.map((slot, place) => ({
      ...fitLook(looks[place], own, fontSize),
      ...identify(slot),
      slot,
      cursor: cursorAt(strip, slot),
    }));
    return [
      ...bracketRows(strip, slots, own),
      { kind: "slots", id: rowId, strip, label, slots: drawn, ...own },
    ];
  };
  if (!strip.isDense) return row(inView, { left, pitch }, strip.label, id);
  const dense = fitDense(strip, width - left);
  const all = [...strip.cells.keys()];
  return all
    .filter((slot) => slot % dense.visible === 0)
    .flatMap((first) => {
      const label = first === 0 ? strip.label : `  +${first}`;
      return row(
        all.slice(first, first + dense.visible),
        { left, pitch: dense.pitch },
        label,
        `${id}+${first}`,
      );
    });
}

function cursorAt({ cursor, cells }: Strip, slot: number): SceneSlot["cursor"] {
  if (cursor === slot) return "before";
  return cursor === cells.length && slot === cursor - 1 ? "after" : undefined;
}

/** Brackets over the slots in view, and the cursor. Those that overlap are stacked. */
function bracketRows(
  { ranges = [], cursor, cells }: Strip,
  slots: readonly number[],
  { left, pitch }: Grid,
): RowContent[] {
  const placeOf = (slot: number) => slots.filter((shown) => shown < slot).length;
  // Rows with the very same range share one bracket.
  const spans = new Map<string, { from: number; to: number; labels: string[] }>();
  for (const { label, start, length } of ranges) {
    const [from, to] = [placeOf(start), placeOf(start + length)];
    const span = spans.get(`${from} ${to}`) ?? { from, to, labels: [] };
    if (from < to) spans.set(`${from} ${to}`, span).get(`${from} ${to}`)?.labels.push(label);
  }
  const extent = (from: number, to: number) => ({
    x: left + from * pitch + SLOT_GAP,
    width: (to - from) * pitch - SLOT_GAP,
  });
  const items = [...spans.values()].map(({ from, to, labels }) => ({
    ...extent(from, to),
    text: listOf(labels, 4),
    isCursor: false,
  }));
  if (cursor !== undefined && slots.includes(Math.min(cursor, cells.length - 1)))
    items.push({ ...extent(placeOf(cursor), placeOf(cursor) + 1), text: "▾next", isCursor: true });

  const rows: (typeof items)[] = [];
  for (const item of items) {
    const free = rows.find((row) =>
      row.every(({ x, width }) => x + width <= item.x || item.x + item.width <= x),
    );
    if (free) free.push(item);
    else rows.push([item]);
  }
  return rows.map((brackets) => ({ kind: "brackets", brackets }));
}
