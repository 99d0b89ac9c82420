import { ChevronLeft, ChevronRight } from "lucide-react";
import { useState } from "react";
import { formatCount } from "../../values/wording.ts";
import { useEngine } from "../run/engines.ts";
import { useRuns } from "../run/runs.ts";
import { openingStep } from "../stepper/place.ts";
import { goToBatch, setBatchSize, useStore } from "../store.ts";
import { IconButton } from "../ui/IconButton.tsx";
import { Picker } from "../ui/Picker.tsx";

const BATCH_SIZES = [1, 2, 3, 4, 8, 16, 64, 512, 1024, 2048, 8192];

/** The batch size, and which batch is on screen. */
export function BatchControls() {
  const { engine: chosen, batchSize } = useStore((state) => state.scenario);
  const engine = useEngine(chosen);
  const sizes = [...new Set([...BATCH_SIZES, batchSize])].sort((a, b) => a - b);
  const sizeOptions = sizes.map((size) => ({
    value: String(size),
    label: formatCount(size),
    summary: size === engine?.defaultBatchSize ? `${engine.name}'s own` : undefined,
  }));

  return (
    <>
      <Picker
        label="batch size"
        value={String(batchSize)}
        options={sizeOptions}
        onChange={(size) => setBatchSize(Number(size))}
      />
      <BatchPicker />
    </>
  );
}

export function BatchPicker() {
  const trace = useRuns((runs) => runs.shown?.trace);
  const pipeline = useStore(
    (state) => trace?.steps[state.step ?? openingStep(trace.steps)]?.pipeline ?? state.pipeline,
  );
  const { batch: shown = 0, batchCount: count = 0 } = trace?.plan.pipelines[pipeline]?.watched ?? {};
  const batch = useStore((state) => (state.pipeline === pipeline ? state.batch : shown));
  const go = (to: number) => goToBatch({ pipeline, batch: to });
  // While a number is being typed, it may be empty or out of range.
  const [typed, setTyped] = useState<string>();
  if (count < 2) return null;
  return (
    <div className="batch-picker">
      <IconButton
        label="Earlier batch"
        icon={ChevronLeft}
        disabled={batch === 0}
        onClick={() => go(batch - 1)}
      />
      <label>
        batch
        <input
          inputMode="numeric"
          aria-label="Batch"
          style={{ width: `calc(${String(count).length}ch + 12px)` }}
          value={typed ?? batch + 1}
          onBlur={() => setTyped(undefined)}
          onChange={({ target: { value } }) => {
            setTyped(value);
            if (/^[1-9]\d*$/.test(value)) go(Math.min(Number(value), count) - 1);
          }}
        />
        of {formatCount(count)}
      </label>
      <IconButton
        label="Later batch"
        icon={ChevronRight}
        disabled={batch >= count - 1}
        onClick={() => go(batch + 1)}
      />
    </div>
  );
}
