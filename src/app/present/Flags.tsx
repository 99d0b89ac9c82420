import { FLAGS, setFlag } from "../cells/sheet.ts";
import { editSheet, showSheet, useStore } from "../store.ts";
import { useTaught } from "../ui/taught.ts";

/** The flags of the columns that the SQL names, or failing that of all. */
export function Flags() {
  const { sheets, sql } = useStore((state) => state.scenario);
  const flags = FLAGS.filter(useTaught().knows);
  const words = new Set(sql.toLowerCase().match(/[\p{L}\p{N}_]+/gu));
  const all = sheets.flatMap(({ name, columns }, sheet) =>
    columns.map(({ column }, index) => ({
      column,
      sheet,
      index,
      label: sheets.length > 1 ? `${name}.${column.name}` : column.name,
    })),
  );
  const named = all.filter(({ column }) => words.has(column.name.toLowerCase()) || /\W/.test(column.name));
  const listed = named.length > 0 ? named : all;
  if (listed.length === 0 || flags.length === 0) return null;
  return (
    <div className="present-flags">
      {flags.map((flag) => (
        <p key={flag}>
          <span>{flag}</span>
          {listed.map(({ column, sheet, index, label }) => (
            <button
              key={`${sheet} ${index}`}
              type="button"
              role="switch"
              aria-label={`${label} ${flag}`}
              aria-checked={column[flag]}
              onClick={() => {
                showSheet(sheet);
                editSheet((old) => setFlag(old, index, flag, !column[flag]));
              }}
            >
              {label}
            </button>
          ))}
        </p>
      ))}
    </div>
  );
}
