/** A scene's shapes, in the export's fixed colours. */
import { ARROWS_ID, type Ghost } from "../../scene/motion/track.ts";
import {
  type Band,
  type Block,
  type Box,
  type Chip,
  FONT_SIZE,
  LABEL_HEIGHT,
  PADDING,
  type Row,
  type Scene,
  type SceneSlot,
  slotBox,
} from "../../scene/scene.ts";
import { roomFor } from "../../scene/text.ts";
import { MARK, type Mark } from "../../trace/step.ts";
import { shorten } from "../../values/wording.ts";
import {
  arrow,
  COLOURS,
  type Look,
  line,
  named,
  type Run,
  rectangle,
  type Shape,
  textLine,
} from "./shapes.ts";

const PLAIN: Look = { fill: COLOURS.surface, stroke: COLOURS.line, ink: COLOURS.ink };
const UNKNOWN: Look = { fill: COLOURS.unknownFill, stroke: COLOURS.unknown, ink: COLOURS.unknown };
const LOOKS: Readonly<Record<Mark, Look>> = {
  [MARK.idle]: PLAIN,
  [MARK.read]: { fill: COLOURS.readFill, stroke: COLOURS.read, ink: COLOURS.ink },
  [MARK.written]: { fill: COLOURS.writtenFill, stroke: COLOURS.written, ink: COLOURS.ink },
  [MARK.stale]: { fill: COLOURS.hatch, stroke: COLOURS.line, ink: COLOURS.quiet },
  [MARK.skipped]: { ...PLAIN, stroke: COLOURS.lineStrong, ink: COLOURS.quiet, isDashed: true },
  [MARK.missed]: { fill: COLOURS.errorFill, stroke: COLOURS.error, ink: COLOURS.error },
};
const TONES = {
  true: { fill: COLOURS.trueFill, stroke: COLOURS.true, ink: COLOURS.true },
  false: { ...PLAIN, ink: COLOURS.quiet },
  member: { ...PLAIN, fill: COLOURS.stripe, stroke: COLOURS.lineStrong },
  unknown: UNKNOWN,
  null: UNKNOWN,
};

export function quiet(text: string): Run {
  return { text, font: "mono", colour: COLOURS.quiet };
}

function boxed(box: Box, look: Look, text: string, size: number, radius?: number, struck?: string): Shape[] {
  const run: Run = { text: shorten(text, roomFor(box.width - 2, size)), font: "mono", colour: look.ink };
  const small = { size: FONT_SIZE.struck };
  const old = struck
    ? [
        { ...quiet(struck), ...small, isStruck: true },
        { ...quiet(" "), ...small },
      ]
    : [];
  const words = text
    ? [textLine(box.x + box.width / 2, box.y + box.height / 2, size, [...old, run], "middle")]
    : [];
  return [rectangle(box, look, radius), ...words];
}

export function drawSlot(
  box: Box,
  {
    text,
    struck,
    mark,
    tone,
    fontSize,
    isFollowed,
    isBlamed,
    isStacked,
  }: Pick<SceneSlot, "text" | "mark"> & Partial<SceneSlot>,
  size = fontSize ?? FONT_SIZE.slot,
): Shape[] {
  const marked = LOOKS[mark];
  const look = tone ? { ...TONES[tone], stroke: (mark === MARK.idle ? TONES[tone] : marked).stroke } : marked;
  const ring = isBlamed ? COLOURS.error : isFollowed && COLOURS.followed;
  const ringed = ring ? { ...look, stroke: ring, isThick: true, isDashed: false } : look;
  if (!isStacked) return boxed(box, ringed, text, size, undefined, struck);
  const lines = text
    .split(" ")
    .map((word, place) =>
      textLine(
        box.x + box.width / 2,
        box.y + box.height / 2 + (place - 0.5) * size,
        size,
        [{ text: word, font: "mono", colour: look.ink }],
        "middle",
      ),
    );
  return [rectangle(box, ringed), ...lines];
}

function drawChips(chips: readonly Chip[], { y, height }: Band): Shape[] {
  return chips.flatMap(({ x, width, code, text, mark = MARK.idle, isNull }) => {
    const box = { x: PADDING + x, y: y + (height - 20) / 2, width, height: 20 };
    return boxed(
      box,
      isNull ? UNKNOWN : LOOKS[mark],
      code === undefined ? text : `${code} ${text}`,
      FONT_SIZE.chip,
      10,
    );
  });
}

function drawRow(row: Row): Shape[] {
  const middle = row.y + row.height / 2;
  const at = (x: number, size: number, ...runs: Run[]) => textLine(PADDING + x, middle, size, runs);
  const label = (text: string, left: number) =>
    row.isLabelAbove
      ? textLine(PADDING, row.y - LABEL_HEIGHT / 2, FONT_SIZE.label, [quiet(text)])
      : at(0, FONT_SIZE.label, quiet(shorten(text, roomFor(left, FONT_SIZE.label))));
  switch (row.kind) {
    case "head": {
      const { title, x, subtitle, hasElbow, badges } = row;
      const detail = subtitle.width > 20 ? shorten(subtitle.text, Math.floor(subtitle.width / 6)) : "";
      return [
        ...(hasElbow ? [line(`M${PADDING + x - 15},${middle - 8} v9 h9`, COLOURS.lineStrong)] : []),
        at(x, FONT_SIZE.title, { text: title, font: "mono", isBold: true }),
        at(subtitle.x, FONT_SIZE.label, { text: detail, colour: COLOURS.quiet }),
        ...drawChips(badges, row),
      ];
    }
    case "badges":
      return drawChips(row.badges, row);
    case "entries":
      return [label(row.label, row.left), ...drawChips(row.entries, row)];
    case "slots": {
      const shared = row.strip.sharedWith ? ` = ${row.strip.sharedWith}` : "";
      const slots = row.slots.map((slot, place) => named(slot.id, drawSlot(slotBox(row, place), slot)));
      return [named(row.id, [label(row.label + shared, row.left), ...slots])];
    }
    case "numbers":
      return [
        label(row.label, row.left),
        ...row.columns.map(({ number, isAfterGap }, place) => {
          const { x, width } = slotBox(row, place);
          return textLine(
            x + width / 2,
            middle,
            FONT_SIZE.label,
            [quiet(`${isAfterGap ? "…" : ""}${number}`)],
            "middle",
          );
        }),
      ];
    case "brackets":
      return row.brackets.flatMap(({ x, width, text, isCursor }) =>
        [
          isCursor
            ? []
            : line(
                `M${PADDING + x},${row.y + row.height} V${row.y + 1} h${width} V${row.y + row.height}`,
                COLOURS.lineStrong,
              ),
          textLine(
            PADDING + x + width / 2,
            middle + 1,
            FONT_SIZE.bracket,
            [quiet(shorten(text, roomFor(width, FONT_SIZE.bracket)))],
            "middle",
          ),
        ].flat(),
      );
    case "code": {
      const runs = row.fragments.map(
        ({ text, mark }): Run => ({
          text,
          font: "mono",
          colour: mark && LOOKS[mark].stroke,
          isBold: mark !== undefined,
        }),
      );
      return [label(row.label, row.left), at(row.left, FONT_SIZE.code, ...runs)];
    }
    case "note":
      return [at(0, FONT_SIZE.label, quiet(row.text))];
    case "spare":
      return [];
  }
}

function drawBlock(block: Block, width: number): Shape[] {
  if (block.kind === "numbers") return drawRow(block);
  const look = { fill: COLOURS.surface, stroke: block.panel.focus ? COLOURS.written : COLOURS.line };
  const frame = rectangle({ x: 0, y: block.y, width, height: block.height }, look, 9);
  return [named(block.panel.id, [frame, ...block.rows.flatMap(drawRow)])];
}

export function drawScene({ blocks, arrows }: Scene, width: number): Shape[] {
  return [...blocks.flatMap((block) => drawBlock(block, width)), named(ARROWS_ID, arrows.map(arrow))];
}

export function drawGhost(ghost: Ghost): Shape[] {
  const { x, y, width, height, text } = ghost;
  switch (ghost.kind) {
    case "value":
      return drawSlot(ghost, ghost);
    case "card":
      return [
        rectangle(ghost, { fill: COLOURS.surface, stroke: COLOURS.lineStrong }, 9),
        textLine(x + PADDING, y + 17, FONT_SIZE.title, [{ text, font: "mono", isBold: true }]),
      ];
    case "heading": {
      const run = { text: shorten(text, roomFor(width, FONT_SIZE.label)), isBold: true };
      return [textLine(x + width / 2, y + height / 2, FONT_SIZE.label, [run], "middle")];
    }
  }
}
