/** Under the step tree: the whole query's work, the debugging tools, and the engine's real bugs. */

import { Binary, CircleHelp, Database, GitCompareArrows, Scale } from "lucide-react";
import { memo } from "react";
import { formatCount, plural } from "../../values/wording.ts";
import { useEngine } from "../run/engines.ts";
import { useScannedBatch } from "../run/moves.ts";
import { useCurrentRun } from "../run/runs.ts";
import { openTool, type Tool, useTool } from "../run/tool.ts";
import { update, useStore } from "../store.ts";
import { Fold } from "../ui/Fold.tsx";
import { ReplaySwitches } from "./ReplaySwitches.tsx";

export function Totals() {
  const outcome = useCurrentRun()?.outcome;
  if (outcome?.kind !== "rows") return null;
  const { kernelCalls, cellsCopied } = outcome.result.totals;
  return (
    <p className="note totals">
      Whole query: {plural(kernelCalls, "call")}, {formatCount(cellsCopied)} cells copied.
    </p>
  );
}

export const SideTools = memo(function SideTools() {
  const hasReplay = useStore((state) => state.scenario.replay.length > 0);
  const hasTool = useTool(({ tool }) => tool !== undefined && tool.kind !== "functions");
  return (
    <Fold name="debug" title="Debug" hint="Ask why, or replay a bug." isNeeded={hasReplay || hasTool}>
      <Tools />
    </Fold>
  );
});

function Tools() {
  const open = useTool((tools) => tools.tool?.kind);
  const replay = useStore((state) => state.scenario.replay);
  const engine = useEngine(useStore((state) => state.scenario.engine));
  const batchSize = useStore((state) => state.scenario.batchSize);
  const { table, batch = 0 } = useScannedBatch() ?? {};
  const tools = [
    { tool: { kind: "why", table, row: batch * batchSize }, label: "Why this row?", Icon: CircleHelp },
    { tool: { kind: "dialects" }, label: "On each database", Icon: Database },
    { tool: { kind: "expressions" }, label: "Compare expressions", Icon: GitCompareArrows },
    { tool: { kind: "encodings" }, label: "Try every encoding", Icon: Binary },
    { tool: { kind: "opinion" }, label: "Ask DuckDB", Icon: Scale },
  ] satisfies { tool: Tool; [rest: string]: unknown }[];

  return (
    <>
      {tools.map(({ tool, label, Icon }) => (
        <button
          key={label}
          type="button"
          className="side-tool"
          aria-pressed={open === tool.kind}
          onClick={() => openTool(open === tool.kind ? undefined : tool)}
        >
          <Icon size={15} aria-hidden /> {label}
        </button>
      ))}
      {engine?.replays && (
        <>
          <h3 className="replays-title">Replay a real {engine.name} bug</h3>
          <ReplaySwitches engine={engine} replay={replay} onChange={(ids) => update({ replay: ids })} />
        </>
      )}
    </>
  );
}
