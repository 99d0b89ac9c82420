/**
 * A step as geometry, in pixels. The page and the SVG export both draw this, and decide only colours
 * and fonts. It is a stack of blocks, and a panel is a stack of rows.
 */
import type { Flow, Mark, Panel, Strip } from "../trace/step.ts";
import type { SlotLook } from "./slot.ts";
import type { Numbering } from "./window.ts";

export interface Box {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export interface Band {
  readonly y: number;
  readonly height: number;
  /** The space above it. */
  readonly gap: number;
}

/** Something in a row. `x` counts from the left of a panel's content, which is `PADDING` in from its edge. */
export interface Extent {
  readonly x: number;
  readonly width: number;
}

export interface Chip extends Extent {
  readonly text: string;
  /** A dictionary entry's code, which comes before its text. */
  readonly code?: number;
  readonly mark?: Mark;
  readonly isNull?: boolean;
}

/** A label, and then cells side by side. */
export interface Grid {
  readonly left: number;
  readonly pitch: number;
}

export interface SceneSlot extends SlotLook {
  /** Smaller than usual, if that lets the whole value be read. */
  readonly fontSize?: number;
  /** Even the smallest type leaves no room for all of it. */
  readonly isCut: boolean;
  /** Its two words are on two lines. */
  readonly isStacked?: boolean;
  readonly slot: number;
  /** It is the same from step to step for the same row of the same strip. */
  readonly id: string;
  /** The batch's row that it holds, if it holds one. */
  readonly row?: number;
  readonly isFollowed: boolean;
  /** It is the first wrong slot. */
  readonly isBlamed: boolean;
  /** Which side of it the cursor is on. */
  readonly cursor?: "before" | "after";
}

export type RowContent =
  | {
      readonly kind: "head";
      readonly title: string;
      readonly x: number;
      readonly hasElbow: boolean;
      readonly subtitle: Extent & { readonly text: string };
      readonly badges: readonly Chip[];
    }
  | { readonly kind: "badges"; readonly badges: readonly Chip[] }
  | ({
      readonly kind: "slots";
      readonly strip: Strip;
      readonly id: string;
      readonly label: string;
      readonly slots: readonly SceneSlot[];
    } & Grid)
  | ({ readonly kind: "numbers" } & Numbering & Grid)
  | {
      readonly kind: "brackets";
      readonly brackets: readonly (Extent & { readonly text: string; readonly isCursor?: boolean })[];
    }
  | {
      readonly kind: "entries";
      readonly label: string;
      readonly left: number;
      readonly entries: readonly Chip[];
    }
  | {
      readonly kind: "code";
      readonly label: string;
      readonly left: number;
      readonly fragments: readonly { readonly text: string; readonly mark?: Mark }[];
    }
  | { readonly kind: "note"; readonly text: string }
  /** Room that the page asked for, to put controls under the slots. */
  | ({ readonly kind: "spare"; readonly index: number; readonly slots: readonly number[] } & Grid);

export type Row = Band & RowContent & { readonly isLabelAbove?: boolean };

export type Block = Band &
  (
    | {
        readonly kind: "panel";
        readonly panel: Panel & { readonly id: string };
        readonly rows: readonly Row[];
      }
    | Extract<Row, { kind: "numbers" }>
  );

export interface Arrow {
  readonly kind: NonNullable<Flow["kind"]> | "move";
  readonly path: string;
}

/** A slot, and where it is drawn. */
export interface PlacedSlot extends Box {
  readonly look: SceneSlot;
  readonly strip: Strip;
  readonly panel: Panel;
}

/** A pair of a flow, with both of its ends in view. */
export interface Link {
  readonly flow: Flow;
  readonly from: PlacedSlot;
  readonly to: PlacedSlot;
}

/** Of the `extent` rows that the picture reaches over, `visible` are in view, from `start`. */
export interface Window {
  readonly start: number;
  readonly visible: number;
  readonly extent: number;
  /** What they are called, and their numbers, if they are not the batch's rows. */
  readonly own?: { readonly label: string; readonly numbers: readonly number[] };
}

export interface Scene {
  /** Its vectors have just been read from a table. */
  readonly isScan: boolean;
  readonly width: number;
  readonly height: number;
  readonly blocks: readonly Block[];
  readonly links: readonly Link[];
  readonly arrows: readonly Arrow[];
  readonly window: Window;
}

/** From a panel's edge to its content. */
export const PADDING = 13;
/** Between one slot and the next. */
export const SLOT_GAP = 3;
export const FONT_SIZE = {
  title: 13.5,
  slot: 13.5,
  null: 11.5,
  struck: 11,
  label: 12,
  chip: 11.5,
  code: 14,
  bracket: 10.5,
} as const;

/** What a label takes when it has no room beside its row. */
export const LABEL_HEIGHT = 15;

export function slotBox({ y, height, left, pitch }: Band & Grid, place: number): Box {
  return { x: PADDING + left + place * pitch + SLOT_GAP, y, width: pitch - SLOT_GAP, height };
}

export function placedSlots(blocks: readonly Block[]): PlacedSlot[] {
  return blocks.flatMap((block) => {
    if (block.kind !== "panel") return [];
    return block.rows.flatMap((row) =>
      row.kind === "slots"
        ? row.slots.map((look, place) => ({
            ...slotBox(row, place),
            look,
            strip: row.strip,
            panel: block.panel,
          }))
        : [],
    );
  });
}
