import { useMemo } from "react";
import type { ImportedTable, ReadOptions } from "../../io/options.ts";
import { readAs } from "../../table/table.ts";
import { valueReader } from "../../table/vector.ts";
import { TYPE_SPELLINGS } from "../../values/parse-type.ts";
import { formatValue } from "../../values/text-form.ts";
import { typeName } from "../../values/types.ts";
import { type HeaderRow, VirtualTable, valueCell, widthFor } from "../ui/VirtualTable.tsx";

type Types = NonNullable<ReadOptions["types"]>;

const TYPE_NAMES = [...TYPE_SPELLINGS.map(([, usual]) => usual), "VARCHAR[]"];
const SAMPLE_ROWS = 20;
/** Room for the type's menu. */
const MIN_WIDTH = 124;

interface PreviewProps {
  readonly table: ImportedTable;
  /** The user's corrections. */
  readonly types: Types;
  readonly onChange: (types: Types) => void;
}

export function Preview({ table, types, onChange }: PreviewProps) {
  const { columns, rowCount } = table;
  const readers = useMemo(() => columns.map((column) => valueReader(readAs(column))), [columns]);
  const textAt = (row: number, index: number) => formatValue(readers[index](row), columns[index].type);
  const sample = Array.from({ length: Math.min(rowCount, SAMPLE_ROWS) }, (_, row) => row);
  const widths = columns.map(({ name, type }, index) =>
    Math.max(
      MIN_WIDTH,
      widthFor([name, `${typeName(type)}    `, ...sample.map((row) => textAt(row, index))]),
    ),
  );
  const header: HeaderRow = {
    label: <span className="sr-only">row</span>,
    height: 62,
    render: (index) => {
      const { name, type } = columns[index];
      const isRefused = Object.hasOwn(types, name) && !typeName(type).startsWith(types[name]);
      return (
        <div className="preview-head">
          <strong title={name}>{name}</strong>
          <select
            aria-label={`Type of ${name}`}
            value={isRefused ? types[name] : typeName(type).replace(/\(.*/, "")}
            onChange={({ target }) => onChange({ ...types, [name]: target.value })}
          >
            {TYPE_NAMES.map((option) => (
              <option key={option} value={option}>
                {option === "DECIMAL" && type.kind === "DECIMAL" ? typeName(type) : option}
              </option>
            ))}
          </select>
        </div>
      );
    },
  };
  return (
    <VirtualTable
      aria-label="Preview"
      rowCount={rowCount}
      widths={widths}
      gutter={62}
      headers={[header]}
      renderCell={(row, index) => valueCell(textAt(row, index))}
    />
  );
}
