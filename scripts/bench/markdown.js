/** A table whose first `textColumns` columns are text, and the rest figures. */
export function markdownTable(header, rows, textColumns = 1) {
  const rule = header.map((_, index) => (index < textColumns ? "---" : "--:"));
  const line = (cells) => `| ${cells.map((cell) => String(cell).replaceAll("|", "\\|")).join(" | ")} |`;
  return [header, rule, ...rows].map(line).join("\n");
}

export const ms = (time) => time.toFixed(time < 1 ? 2 : time < 100 ? 1 : 0);
export const times = (ratio) => `${ratio.toFixed(ratio < 10 ? 2 : 1)}x`;
export const verdict = (isMet) => (isMet ? "met" : "MISSED");
