/** Generates the TPC-H-shaped sample at a scale of the user's choice. */
import { useEffect, useState } from "react";
import { TINY_SCALE } from "../../io/tpch/scale.ts";
import { PRICING_SUMMARY } from "../../lessons/query-examples.ts";
import { closeDialog } from "../ui/dialogs.ts";
import { Actions, Modal, Problem } from "../ui/Modal.tsx";
import { inBackground } from "../worker/background.ts";
import { openTables } from "./open-file.ts";

const SIZES = [
  { scale: TINY_SCALE.toFixed(6), label: "a few dozen line items" },
  { scale: "0.01", label: "60 thousand" },
  { scale: "0.1", label: "600 thousand" },
  { scale: "1", label: "6 million" },
];

export default function SampleDialog() {
  const [form, setForm] = useState({ scale: SIZES[0].scale, seed: "1" });
  const [problem, setProblem] = useState<string>();
  const [stop, setStop] = useState<AbortController>();
  useEffect(() => () => stop?.abort(), [stop]);

  const generate = async () => {
    const stopper = new AbortController();
    const options = { scale: Number(form.scale), seed: Number.parseFloat(form.seed) };
    setProblem(undefined);
    setStop(stopper);
    const reply = await inBackground((api) => api.sample(options), stopper.signal);
    setStop(undefined);
    if (reply.kind === "failed") setProblem(`Nothing was generated: ${reply.problem.message}.`);
    if (reply.kind !== "done") return;
    closeDialog();
    openTables(reply.value, PRICING_SUMMARY, `TPC-H sample, scale ${form.scale}`);
  };

  return (
    <Modal title="TPC-H sample">
      <form
        noValidate
        onSubmit={(event) => {
          event.preventDefault();
          if (!stop) void generate();
        }}
      >
        <p className="quiet">
          Eight tables of made-up orders, parts and suppliers, shaped like TPC-H's. Its 22 queries run on
          them.
        </p>
        <div className="fields">
          <label>
            Size
            <select value={form.scale} onChange={({ target }) => setForm({ ...form, scale: target.value })}>
              {SIZES.map(({ scale, label }) => (
                <option key={scale} value={scale}>
                  {label}
                </option>
              ))}
              {SIZES.every(({ scale }) => scale !== form.scale) && (
                <option value={form.scale}>another</option>
              )}
            </select>
          </label>
          <label>
            Scale
            <input
              type="number"
              min={0}
              step="any"
              value={form.scale}
              onChange={({ target }) => setForm({ ...form, scale: target.value })}
            />
          </label>
          <label>
            Seed
            <input
              type="number"
              min={0}
              value={form.seed}
              onChange={({ target }) => setForm({ ...form, seed: target.value })}
            />
          </label>
        </div>
        {problem && <Problem text={problem} help={{ subject: "sample" }} />}
        {stop && <progress aria-label="Generating" />}
        <Actions>
          <button type="submit" className="button primary" aria-disabled={stop !== undefined}>
            Generate
          </button>
        </Actions>
      </form>
    </Modal>
  );
}
