/** The plan as geometry: rows flow from left to right, and whatever a join stores comes in from a lane below. */
import type { PlanView, PlanViewNode } from "../trace/plan-view.ts";
import { formatCount, shorten } from "../values/wording.ts";
import type { Box } from "./scene.ts";
import { monoWidth, roomFor, widthOf } from "./text.ts";
import { clamp } from "./window.ts";

export interface PlanBox extends Box {
  /** The operator, then any that are not drawn and that it stands for too. */
  readonly nodes: readonly number[];
  /** The index of the box that its rows go to. */
  readonly reader?: number;
  readonly title: string;
  readonly detail: string;
  /** The recording ended before any row came to it. */
  readonly isWaiting: boolean;
}

export interface PlanEdge {
  readonly path: string;
  readonly thickness: number;
  /** Absent until rows have flowed. */
  readonly label?: { readonly text: string; readonly x: number; readonly y: number };
}

export interface PlanScene {
  readonly width: number;
  readonly height: number;
  /** It is drawn this much smaller, if that lets all of it be seen. */
  readonly scale: number;
  readonly boxes: readonly PlanBox[];
  readonly edges: readonly PlanEdge[];
  /** Behind each run of operators that rows stream through together. Empty if there is only one pipeline. */
  readonly bands: readonly (Box & { readonly pipeline: number })[];
}

export const PLAN_FONT = { title: 12.5, detail: 11, count: 10.5 } as const;
const BOX = { height: 38, padding: 20, widest: 150, narrowest: 84 };
const LANE = 50;
const MARGIN = 5;
const GAP = { least: 26, most: 110 };
const THICKNESS = { none: 1.5, most: 14 };
const MIN_SCALE = 0.82;
/** A long UNION would be taller than any screen. */
const MAX_BOXES = 150;

interface Placed {
  readonly nodes: number[];
  readonly node: PlanViewNode;
  /** Counted back from the result. */
  readonly depth: number;
  readonly lane: number;
  readonly reader?: Placed;
}

function place({ nodes }: PlanView): Placed[] {
  const placed: Placed[] = [];
  const seen = new Set<number>();
  /** For each lane, the depths that are taken. */
  const taken: Set<number>[] = [];
  const chain = (first: number, reader: Placed | undefined): void => {
    // The chain runs back along each node's first input. A stored result is drawn for its first reader only.
    const links: number[][] = [];
    const hidden = reader?.nodes ?? [];
    for (let index = first; index !== undefined && !seen.has(index); index = nodes[index].inputs[0]) {
      seen.add(index);
      if (nodes[index].isPlain) (links.at(-1) ?? hidden).push(index);
      else links.push([index]);
    }
    const start = reader ? reader.depth + 1 : 0;
    const depths = links.map((_, offset) => start + offset);
    let lane = reader ? reader.lane + 1 : 0;
    while (depths.some((depth) => taken[lane]?.has(depth))) lane++;
    taken[lane] = new Set([...(taken[lane] ?? []), ...depths]);
    const own: Placed[] = [];
    for (const [offset, link] of links.entries())
      own.push({
        nodes: link,
        node: nodes[link[0]],
        depth: depths[offset],
        lane,
        reader: own.at(-1) ?? reader,
      });
    placed.push(...own);
    for (const each of own.toReversed()) {
      for (const input of each.node.inputs.slice(1)) if (placed.length < MAX_BOXES) chain(input, each);
    }
  };
  chain(nodes.length - 1, undefined);
  return placed;
}

/** An operator that is still taking rows in says how many it holds. */
function detailOf({ kind, detail, held, rowCount }: PlanViewNode): string {
  if (held === undefined || rowCount !== undefined) return detail;
  return `${formatCount(held)} ${kind === "aggregate" ? "so far" : "stored"}`;
}

export function layOutPlan(plan: PlanView, room: number): PlanScene {
  const placed = place(plan);
  const columnCount = Math.max(...placed.map(({ depth }) => depth)) + 1;
  const widest = clamp((room - 2 * MARGIN + GAP.least) / columnCount - GAP.least, BOX.narrowest, BOX.widest);
  const labels = placed.map(({ node }) => {
    const titleWidth = widthOf({ text: node.title }, PLAN_FONT.title) * 1.1 + BOX.padding;
    const detail = shorten(
      detailOf(node),
      roomFor(Math.max(widest, titleWidth) - BOX.padding, PLAN_FONT.detail),
    );
    return {
      title: node.title,
      detail,
      width: Math.max(titleWidth, monoWidth(detail, PLAN_FONT.detail) + BOX.padding),
    };
  });
  const columns = Array.from({ length: columnCount }, (_, depth) =>
    Math.max(...labels.map(({ width }, index) => (placed[index].depth === depth ? width : 0))),
  );
  const used = columns.reduce((total, width) => total + width, 0);
  const longestCount = Math.max(
    ...placed.map(({ node }) => monoWidth(formatCount(node.rowCount ?? 0), PLAN_FONT.count) + 12),
  );
  const gap = clamp(
    (room - 2 * MARGIN - used) / Math.max(1, columnCount - 1),
    Math.max(GAP.least, longestCount),
    GAP.most,
  );
  const leftOf = (depth: number) =>
    MARGIN + columns.slice(depth + 1).reduce((total, width) => total + width + gap, 0);

  const boxes = placed.map(({ nodes, node, depth, lane, reader }, index): PlanBox => {
    const { title, detail } = labels[index];
    const isWaiting = !plan.pipelines[node.pipeline].watched && node.held === undefined;
    return {
      nodes,
      reader: reader && placed.indexOf(reader),
      title,
      detail,
      isWaiting,
      x: leftOf(depth),
      y: MARGIN + lane * LANE,
      width: columns[depth],
      height: BOX.height,
    };
  });
  const mostRows = Math.max(1, ...placed.map(({ node }) => node.rowCount ?? 0));
  const edges = placed.flatMap(({ node, reader }, index) =>
    reader ? edge(boxes[index], boxes[placed.indexOf(reader)], node.rowCount, mostRows) : [],
  );
  const width = leftOf(0) + columns[0] + MARGIN;
  return {
    width,
    scale: clamp(room / (width + 1), MIN_SCALE, 1),
    height: Math.max(...boxes.map(({ y }) => y)) + BOX.height + MARGIN,
    boxes,
    edges,
    bands:
      plan.pipelines.filter(({ isUneventful }) => !isUneventful).length > 1 ? bandsOf(placed, boxes) : [],
  };
}

function edge(from: Box, to: Box, rowCount: number | undefined, mostRows: number): PlanEdge {
  const [x, y] = [from.x + from.width, from.y + from.height / 2];
  const bottom = to.y + to.height;
  // From another lane it climbs in the gap between the columns, and comes in under the streaming side.
  const climb = `M${x},${y} C${to.x - 4},${y} ${x + 4},${bottom - 6} ${to.x + 2},${bottom - 6}`;
  const path = from.y === to.y ? `M${x},${y} H${to.x}` : climb;
  if (rowCount === undefined) return { path, thickness: THICKNESS.none };
  const thickness = Math.max(THICKNESS.none, (THICKNESS.most * rowCount) / mostRows);
  const labelY = from.y === to.y ? y - thickness / 2 - 6 : y + thickness / 2 + 8;
  return { path, thickness, label: { text: formatCount(rowCount), x: (x + to.x) / 2, y: labelY } };
}

function bandsOf(placed: readonly Placed[], boxes: readonly Box[]): PlanScene["bands"] {
  const bands: (Box & { pipeline: number })[] = [];
  for (const [index, { node, reader, lane }] of placed.entries()) {
    const { x, y, width, height } = boxes[index];
    const continued =
      reader?.lane === lane && reader.node.pipeline === node.pipeline ? bands.pop() : undefined;
    const right = continued ? continued.x + continued.width : x + width + 4;
    bands.push({ pipeline: node.pipeline, x: x - 4, y: y - 4, width: right - x + 4, height: height + 8 });
  }
  return bands;
}
