import { create } from "zustand";

/** What the middle of the Query tab shows in place of the steps. */
export type Tool =
  | { readonly kind: "why"; readonly row: number; readonly of: "table" | "result" }
  | { readonly kind: "expressions" }
  | { readonly kind: "encodings" };

export const useTool = create<{ tool?: Tool }>(() => ({}));

export function openTool(tool: Tool | undefined): void {
  useTool.setState({ tool });
}

export function askWhy(row: number): void {
  openTool({ kind: "why", row, of: "table" });
}
