/** Generates the TPC-H-shaped sample at a scale of the user's choice. */
import { useState } from "react";
import { TINY_SCALE } from "../../io/tpch/scale.ts";
import { PRICING_SUMMARY } from "../../lessons/query-examples.ts";
import { Modal } from "../ui/Modal.tsx";
import { inBackground } from "../worker/background.ts";
import { GeneratingForm, NumberField } from "./GeneratingForm.tsx";
import { openTables } from "./open-file.ts";

const SIZES = [
  { scale: TINY_SCALE.toFixed(6), label: "a few dozen line items" },
  { scale: "0.01", label: "60 thousand" },
  { scale: "0.1", label: "600 thousand" },
  { scale: "1", label: "6 million" },
];

export default function SampleDialog() {
  const [form, setForm] = useState({ scale: SIZES[0].scale, seed: "1" });
  const options = { scale: Number(form.scale), seed: Number.parseFloat(form.seed) };
  return (
    <Modal title="TPC-H sample">
      <GeneratingForm
        help={{ subject: "sample" }}
        generate={(signal) => inBackground((api) => api.sample(options), signal)}
        onDone={(tables) => openTables(tables, PRICING_SUMMARY, `TPC-H sample, scale ${form.scale}`)}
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
          <NumberField
            label="Scale"
            step="any"
            value={form.scale}
            onChange={(scale) => setForm({ ...form, scale })}
          />
          <NumberField label="Seed" value={form.seed} onChange={(seed) => setForm({ ...form, seed })} />
        </div>
      </GeneratingForm>
    </Modal>
  );
}
