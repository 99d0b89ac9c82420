/** Quotes what needs it. NULL is an empty field, and the empty string is "". */
export function joinRows(rows: readonly (readonly (string | null)[])[], delimiter: string): string {
  const field = (cell: string | null) => {
    if (cell === null) return "";
    return cell === "" || cell.includes(delimiter) || /["\r\n]/.test(cell)
      ? `"${cell.replaceAll('"', '""')}"`
      : cell;
  };
  return rows.map((row) => `${row.map(field).join(delimiter)}\n`).join("");
}
