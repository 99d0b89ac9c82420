import { proxy } from "comlink";
import { Trash2 } from "lucide-react";
import { useState } from "react";
import { type ColumnRecipe, DISTRIBUTIONS } from "../../io/generate.ts";
import type { Table } from "../../table/table.ts";
import { LIMITS } from "../../values/limits.ts";
import { plural } from "../../values/wording.ts";
import { sheetOf } from "../cells/sheet-of.ts";
import { activeSheet, editSheet, useStore } from "../store.ts";
import { IconButton } from "../ui/IconButton.tsx";
import { Modal } from "../ui/Modal.tsx";
import { inBackground } from "../worker/background.ts";
import { GeneratingForm, NumberField } from "./GeneratingForm.tsx";
import { addImported, openTable } from "./open-file.ts";

/** What is typed in the form. */
type Draft = Record<"name" | "type" | "distribution" | "cardinality" | "nullPercent" | "runLength", string>;

const TYPES = [
  "BIGINT",
  "INT",
  "DOUBLE",
  "DECIMAL(12,2)",
  "VARCHAR",
  "VARCHAR[]",
  "BOOLEAN",
  "DATE",
  "TIMESTAMP",
];
const HEADINGS = {
  name: "Name",
  type: "Type",
  distribution: "Distribution",
  cardinality: "Distinct values",
  nullPercent: "NULL %",
  runLength: "Run length",
};
const CHOICES: Partial<Record<keyof Draft, readonly string[]>> = { type: TYPES, distribution: DISTRIBUTIONS };
const FIELDS = Object.keys(HEADINGS) as (keyof Draft)[];

const TARGETS = { work: "a new table", columns: "the current table", table: "a table beside it" };

const USUAL: Draft = {
  name: "x",
  type: "BIGINT",
  distribution: "uniform",
  cardinality: "100",
  nullPercent: "10",
  runLength: "1",
};

/** Kept between openings, so that one number can be changed and tried again. */
let lastForm = {
  rows: "10000",
  seed: "1",
  drafts: [
    USUAL,
    { ...USUAL, name: "tag", type: "VARCHAR", distribution: "zipf", cardinality: "8", nullPercent: "0" },
  ],
};

function numberOf(text: string): number {
  return text.trim() === "" ? Number.NaN : Number(text);
}

function recipeOf({ name, type, distribution, cardinality, nullPercent, runLength }: Draft): ColumnRecipe {
  return {
    name: name.trim(),
    type,
    distribution: distribution as ColumnRecipe["distribution"],
    cardinality: numberOf(cardinality),
    nullRate: numberOf(nullPercent) / 100,
    runLength: numberOf(runLength),
  };
}

function appendColumns(table: Table): void {
  editSheet((old) => ({ ...old, columns: [...old.columns, ...sheetOf(table).columns] }));
}

export default function GenerateDialog() {
  const sheet = useStore(activeSheet);
  const [form, setForm] = useState(lastForm);
  const [target, setTarget] = useState<keyof typeof TARGETS>("work");
  const isAdding = target === "columns";
  const { drafts } = form;
  const setDrafts = (changed: Draft[]) => setForm({ ...form, drafts: changed });

  const columns = drafts.map(recipeOf);
  const recipe = {
    rows: isAdding ? sheet.rowCount : numberOf(form.rows),
    seed: numberOf(form.seed),
    columns,
  };

  const faultOf = () => {
    const existing = isAdding ? sheet.columns.map(({ column }) => column.name) : [];
    const taken = columns.find(({ name }) => existing.includes(name));
    if (taken) return `The table already has a column \`${taken.name}\`.`;
    const isTooWide = existing.length + columns.length > LIMITS.columns;
    return isTooWide ? `A table may have ${plural(LIMITS.columns, "column")}.` : undefined;
  };

  const generate = (signal: AbortSignal, onProgress: (progress: number) => void) => {
    lastForm = form;
    return inBackground((api) => api.generate(recipe, proxy(onProgress)), signal);
  };

  const place = (table: Table) => {
    if (target === "table") addImported(table, "generated");
    else if (isAdding) appendColumns(table);
    else openTable(table, `generated data, seed ${recipe.seed}`);
  };

  const addDraft = () => {
    let number = drafts.length + 1;
    while (drafts.some(({ name }) => name === `x${number}`)) number++;
    setDrafts([...drafts, { ...USUAL, name: `x${number}` }]);
  };

  return (
    <Modal title="Generate columns" isWide>
      <GeneratingForm help={{ subject: "generator" }} faultOf={faultOf} generate={generate} onDone={place}>
        <div className="fields">
          <NumberField
            label="Rows"
            disabled={isAdding}
            value={isAdding ? sheet.rowCount : form.rows}
            onChange={(rows) => setForm({ ...form, rows })}
          />
          <NumberField label="Seed" value={form.seed} onChange={(seed) => setForm({ ...form, seed })} />
          <label>
            Put them in
            <select value={target} onChange={(event) => setTarget(event.target.value as typeof target)}>
              {Object.entries(TARGETS).map(([value, label]) => (
                <option key={value} value={value}>
                  {label}
                </option>
              ))}
            </select>
          </label>
        </div>
        <table className="recipes">
          <thead>
            <tr>
              {FIELDS.map((field) => (
                <th key={field}>{HEADINGS[field]}</th>
              ))}
              <td />
            </tr>
          </thead>
          <tbody>
            {drafts.map((draft, index) => (
              <tr key={index}>
                {FIELDS.map((field) => (
                  <td key={field}>
                    <Field
                      field={field}
                      draft={draft}
                      place={index + 1}
                      onChange={(changed) => setDrafts(drafts.with(index, changed))}
                    />
                  </td>
                ))}
                <td>
                  <IconButton
                    label={`Remove column ${index + 1}`}
                    icon={Trash2}
                    disabled={drafts.length === 1}
                    onClick={() => setDrafts(drafts.toSpliced(index, 1))}
                  />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
        <p className="note">
          <button type="button" className="link" onClick={addDraft}>
            + column
          </button>{" "}
          Numbers count up from 0, doubles in quarters, text from a, and dates from 2024. The same seed gives
          the same values.
        </p>
      </GeneratingForm>
    </Modal>
  );
}

interface FieldProps {
  readonly field: keyof Draft;
  readonly draft: Draft;
  readonly place: number;
  readonly onChange: (draft: Draft) => void;
}

function Field({ field, draft, place, onChange }: FieldProps) {
  const control = {
    "aria-label": `${HEADINGS[field]} of column ${place}`,
    value: draft[field],
    onChange: ({ target }: { target: { value: string } }) => onChange({ ...draft, [field]: target.value }),
  };
  const choices = CHOICES[field];
  if (!choices)
    return <input {...control} type={field === "name" ? "text" : "number"} step="any" spellCheck={false} />;
  return (
    <select {...control}>
      {choices.map((choice) => (
        <option key={choice}>{choice}</option>
      ))}
    </select>
  );
}
