/** What an export is made of, as plain data. It is written as SVG, or painted on a canvas. */

import type { Arrow, Box } from "../../scene/scene.ts";
import type { Text } from "../../scene/text.ts";

export const COLOURS = {
  page: "#f5f6f8",
  surface: "#ffffff",
  ink: "#1a2130",
  quiet: "#586377",
  line: "#dde1e8",
  lineStrong: "#b4bcca",
  read: "#1a5fd6",
  readFill: "#e3edff",
  written: "#9c4f00",
  writtenFill: "#ffedd0",
  true: "#096f4c",
  trueFill: "#dcf5ea",
  unknown: "#7233bd",
  unknownFill: "#f1e8fd",
  error: "#b8232b",
  errorFill: "#fdecec",
  followed: "#c2127f",
  flow: "#93b2e9",
  stripe: "#e9ecf1",
  hatch: "url(#hatch)",
} as const;

export interface Look {
  readonly fill: string;
  readonly stroke: string;
  readonly ink: string;
  readonly isDashed?: boolean;
  readonly isThick?: boolean;
}

export interface Run extends Text {
  readonly colour?: string;
  readonly isBold?: boolean;
  readonly isStruck?: boolean;
  /** If not the line's. */
  readonly size?: number;
}

export type Shape =
  | ({ readonly kind: "rectangle"; readonly box: Box; readonly radius: number } & Omit<Look, "ink">)
  | {
      readonly kind: "text";
      readonly x: number;
      readonly baseline: number;
      readonly size: number;
      readonly runs: readonly Run[];
      readonly anchor?: "middle" | "end";
    }
  | {
      readonly kind: "path";
      readonly path: string;
      readonly stroke: string;
      readonly width: number;
      readonly hasHead?: boolean;
    }
  | {
      readonly kind: "group";
      readonly x: number;
      readonly y: number;
      readonly scale: number;
      /** What a track of motion knows it by. */
      readonly id?: string;
      readonly opacity?: number;
      readonly shapes: readonly Shape[];
    };

export interface Drawing {
  readonly width: number;
  readonly height: number;
  readonly shapes: readonly Shape[];
}

/** It is 8 units square, and its tip is at (8, 4). */
export const ARROW_HEAD = "M0,0.5 L8,4 L0,7.5 z";
export const THICK_STROKE = 2.5;
export const DASHES = [3, 3];

export function rectangle(
  box: Box,
  { fill, stroke, isDashed, isThick }: Omit<Look, "ink">,
  radius = 5,
): Shape {
  const { x, y, width, height } = box;
  return { kind: "rectangle", box: { x, y, width, height }, radius, fill, stroke, isDashed, isThick };
}

/** `y` is the middle of the line. */
export function textLine(
  x: number,
  y: number,
  size: number,
  runs: readonly Run[],
  anchor?: "middle" | "end",
): Shape {
  return { kind: "text", x, baseline: y + size * 0.35, size, runs, anchor };
}

const ARROW_COLOURS = { move: COLOURS.written, pointer: COLOURS.read, miss: COLOURS.error };

export function arrow({ kind, path }: Arrow): Shape {
  return { kind: "path", path, stroke: ARROW_COLOURS[kind], width: 1.3, hasHead: kind === "move" };
}

export function line(path: string, stroke: string, width = 1.5): Shape {
  return { kind: "path", path, stroke, width };
}

export function shifted(x: number, y: number, shapes: readonly Shape[], scale = 1): Shape {
  return { kind: "group", x, y, scale, shapes };
}

export function named(id: string, shapes: readonly Shape[]): Shape {
  return { kind: "group", x: 0, y: 0, scale: 1, id, shapes };
}
