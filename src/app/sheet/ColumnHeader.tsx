import { Trash2 } from "lucide-react";
import { useState } from "react";
import { selectorsFor } from "../../engines/druid/selector-kinds.ts";
import type { SelectorKind } from "../../table/table.ts";
import { attempt, QueryError } from "../../values/errors.ts";
import { parseType, TYPE_SPELLINGS } from "../../values/parse-type.ts";
import { sameType, typeName, VARCHAR_LIST } from "../../values/types.ts";
import { deleteColumn, followData, renameColumn, type Sheet, setSelector } from "../cells/sheet.ts";
import { usePasted } from "../run/pasted.ts";
import { editSheet } from "../store.ts";
import { ErrorNote } from "../ui/ErrorNote.tsx";
import { Message } from "../ui/Phrases.tsx";
import { Popover } from "../ui/popups.tsx";
import { retyped } from "./large-edits.ts";

interface Props {
  readonly sheet: Sheet;
  readonly index: number;
}

const USUAL_DECIMAL = "DECIMAL(10,2)";
const TYPE_NAMES = TYPE_SPELLINGS.flatMap(([{ kind }, usual]) =>
  kind === "VARCHAR" ? [usual, typeName(VARCHAR_LIST)] : [usual],
);

const SELECTOR_NAMES: Readonly<Record<SelectorKind, string>> = {
  dictionary: "dictionary: one id each",
  "multi-value": "multi-value: id lists",
  object: "object: plain strings",
};

/** A column's name and type. It opens to change them. */
export function ColumnHeader({ sheet, index }: Props) {
  const { name, type, selector } = sheet.columns[index].column;
  const [isOpen, setOpen] = useState(false);
  const isStandIn = usePasted(
    ({ view }) => view?.chosen.kind === "runs" && view.chosen.standIns.some(({ column }) => column === name),
  );
  return (
    <Popover.Root open={isOpen} onOpenChange={setOpen}>
      <Popover.Trigger
        className="column-title"
        title={`${name}${isStandIn ? ", a stand-in" : ""}: rename, retype or delete${type.kind === "VARCHAR" ? ", or choose its selector" : ""}`}
      >
        <strong>{isStandIn ? <span className="stand-in">{name}</span> : name}</strong>
        <small>{typeName(type)}</small>
        {selector && <small className="column-selector">{selector}</small>}
      </Popover.Trigger>
      <Popover.Portal>
        <Popover.Content className="menu" aria-label={`Column ${name}`} sideOffset={6} collisionPadding={8}>
          <ColumnForm sheet={sheet} index={index} close={() => setOpen(false)} />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}

function ColumnForm({ sheet, index, close }: Props & { readonly close: () => void }) {
  const { column, noNulls } = sheet.columns[index];
  const [typedName, setName] = useState(column.name);
  const [typeText, setTypeText] = useState(typeName(column.type));
  const [wantedSelector, setWantedSelector] = useState(column.selector);
  const name = typedName.trim();
  const type = attempt(() => parseType(typeText));
  const [, kind, precision = "", scale = ""] = /^([^(]+)(?:\((.*),(.*)\))?$/.exec(typeText) ?? [];
  const selectors = type instanceof QueryError ? [] : selectorsFor({ ...column, type });
  const selector = selectors.find((kind) => kind === wantedSelector);

  const isTaken = sheet.columns.some((other, place) => place !== index && other.column.name === name);
  const nameProblem =
    name === "" ? "A column needs a name." : isTaken && `Another column is called \`${name}\`.`;
  const problem =
    nameProblem ||
    (type instanceof QueryError && "A DECIMAL has 1 to 38 digits, and no more places than digits.");

  const apply = async () => {
    if (problem || type instanceof QueryError) return;
    close();
    const edited = sameType(type, column.type) ? sheet.columns[index] : await retyped(index, type);
    if (!edited) return;
    editSheet((old) => {
      const typed = { ...old, columns: old.columns.with(index, edited) };
      return setSelector(renameColumn(typed, index, name), index, selector);
    });
  };
  return (
    <form
      className="column-form"
      onSubmit={(event) => {
        event.preventDefault();
        void apply();
      }}
    >
      <label>
        Name
        <input value={typedName} spellCheck={false} onChange={({ target }) => setName(target.value)} />
      </label>
      <label>
        Type
        <select
          value={kind}
          onChange={({ target }) => setTypeText(target.value === "DECIMAL" ? USUAL_DECIMAL : target.value)}
        >
          {TYPE_NAMES.map((usual) => (
            <option key={usual}>{usual}</option>
          ))}
        </select>
      </label>
      {kind === typeName(VARCHAR_LIST) && (
        <p className="quiet">
          <Message text="Type a list as `a, b`, and an empty one as `[]`." />
        </p>
      )}
      {selectors.length > 0 && (
        <label>
          Druid selector
          <select
            value={selector ?? ""}
            onChange={({ target }) => setWantedSelector(selectors.find((kind) => kind === target.value))}
          >
            <option value="">automatic</option>
            {selectors.map((kind) => (
              <option key={kind} value={kind}>
                {SELECTOR_NAMES[kind]}
              </option>
            ))}
          </select>
        </label>
      )}
      {kind === "DECIMAL" && (
        <div className="form-row">
          <label>
            Digits
            <input
              type="number"
              value={precision}
              onChange={({ target }) => setTypeText(`DECIMAL(${target.value},${scale})`)}
            />
          </label>
          <label>
            Places
            <input
              type="number"
              value={scale}
              onChange={({ target }) => setTypeText(`DECIMAL(${precision},${target.value})`)}
            />
          </label>
        </div>
      )}
      {noNulls !== undefined && (
        <p className="note">
          <Message text={`\`noNulls\` is set to stay ${noNulls ? "on" : "off"}.`} />{" "}
          <button type="button" className="link" onClick={() => editSheet((old) => followData(old, index))}>
            Let it follow the data
          </button>
        </p>
      )}
      {problem && <ErrorNote text={problem} />}
      <div className="form-row">
        <button
          type="button"
          className="button"
          onClick={() => {
            close();
            editSheet((old) => deleteColumn(old, index));
          }}
        >
          <Trash2 size={14} aria-hidden /> Delete column
        </button>
        <button type="submit" className="button primary" disabled={Boolean(problem)}>
          Apply
        </button>
      </div>
    </form>
  );
}
