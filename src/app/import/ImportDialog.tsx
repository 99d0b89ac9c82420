/** Reads a file and shows what was made of it. Nothing changes until the user agrees. */

import { proxy } from "comlink";
import { useEffect, useRef, useState } from "react";
import type { ImportedTable, ReadOptions } from "../../io/options.ts";
import { DEFAULT_TABLE, tableNameOf } from "../../table/names.ts";
import type { Table } from "../../table/table.ts";
import { plural } from "../../values/wording.ts";
import { closeDialog, type Import, PASTED, showDialog } from "../ui/dialogs.ts";
import { ErrorNote } from "../ui/ErrorNote.tsx";
import { Actions, Modal } from "../ui/Modal.tsx";
import { inBackground } from "../worker/background.ts";
import type { Problem as ReadProblem } from "../worker/protocol.ts";
import { addImported, openScenarioFile, openTable } from "./open-file.ts";
import { Preview } from "./Preview.tsx";
import { Remarks } from "./Remarks.tsx";
import { TextControls } from "./TextControls.tsx";

interface Reading {
  /** The last table that could be read. It stays in view, so that a choice that failed can be taken back. */
  readonly table?: ImportedTable;
  readonly problem?: ReadProblem;
  readonly isBusy: boolean;
  readonly progress?: number;
}

function useReading(file: File, options: ReadOptions): Reading {
  const [reading, setReading] = useState<Reading>({ isBusy: true });
  useEffect(() => {
    const stop = new AbortController();
    setReading(({ table }) => ({ table, isBusy: true }));
    const onProgress = proxy((progress: number) => setReading((old) => ({ ...old, progress })));
    void inBackground((api) => api.read(file, options, onProgress), stop.signal).then((reply) => {
      if (reply.kind === "cancelled") return;
      if (reply.kind === "failed")
        setReading(({ table }) => ({ table, problem: reply.problem, isBusy: false }));
      else if (reply.value.kind === "table") setReading({ table: reply.value.table, isBusy: false });
      else {
        closeDialog();
        openScenarioFile(reply.value.saved, file.name);
      }
    });
    return () => stop.abort();
  }, [file, options]);
  return reading;
}

/** Types go by column name, so they are dropped when a change may rename the columns. */
function withChanges(options: ReadOptions, changes: ReadOptions): ReadOptions {
  const renames = ["delimiter", "headerRow", "encoding", "inputFormat"].some((option) => option in changes);
  return { ...options, ...changes, types: { ...(renames ? {} : options.types), ...changes.types } };
}

export default function ImportDialog({ file, credit, waiting = [], isFollowing }: Import) {
  const [options, setOptions] = useState<ReadOptions>({});
  const { table, problem, isBusy, progress } = useReading(file, options);
  const change = (changes: ReadOptions) => setOptions(withChanges(options, changes));
  const isReady = table !== undefined && !problem && !isBusy;

  const finish = async (read: Table, isAdded: boolean) => {
    const name = file.name === PASTED ? DEFAULT_TABLE : tableNameOf(file.name);
    closeDialog();
    if (isAdded) addImported(read, file.name === PASTED ? "pasted" : name);
    else await openTable(read, file.name, name);
    const [next, ...rest] = waiting;
    if (next) showDialog({ kind: "import", file: next, waiting: rest, isFollowing: true });
  };

  const confirm = useRef<HTMLButtonElement>(null);
  const hasTable = table !== undefined;
  useEffect(() => void (hasTable && confirm.current?.focus()), [hasTable]);

  return (
    <Modal title={`Open ${file.name}`} isWide>
      {table && (
        <p className="quiet">
          {plural(table.rowCount, "row")}, {plural(table.columns.length, "column")}. Check the types, and
          change any that is wrong. The data stays in your browser.
        </p>
      )}
      <TextControls
        fileName={file.name}
        table={table}
        problem={problem}
        options={options}
        onChange={change}
      />
      {table && <Preview table={table} types={options.types ?? {}} onChange={(types) => change({ types })} />}
      {table && !problem && <Remarks table={table} onChoose={change} />}
      {credit && <p className="note">{credit}</p>}
      {problem && (
        <ErrorNote
          text={problem.readings ? `${problem.message}. Which is it?` : `${problem.message}.`}
          help={{ subject: "file", kind: problem.kind }}
        />
      )}
      {isBusy && <progress aria-label={`Reading ${file.name}`} value={progress} />}
      <Actions>
        {Object.keys(options).length > 0 && (
          <button type="button" className="button" onClick={() => setOptions({})}>
            Reset
          </button>
        )}
        {problem?.readings?.map((reading) => (
          <button
            key={reading.meaning}
            type="button"
            className={reading.options.types ? "button" : "button primary"}
            onClick={() => change(reading.options)}
          >
            {reading.options.types ? "Keep it as text" : `It means ${reading.meaning}`}
          </button>
        ))}
        {table && (
          <button
            ref={isFollowing ? confirm : undefined}
            type="button"
            className={isFollowing ? "button primary" : "button"}
            title="Keep the tables and the query that are open"
            disabled={!isReady}
            onClick={() => finish(table, true)}
          >
            Add as another table
          </button>
        )}
        {table && !isFollowing && (
          <button
            ref={confirm}
            type="button"
            className="button primary"
            disabled={!isReady}
            onClick={() => finish(table, false)}
          >
            Open table
          </button>
        )}
      </Actions>
    </Modal>
  );
}
