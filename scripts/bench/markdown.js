/** A table whose first `textColumns` columns are text, and the rest figures. */
export function markdownTable(header, rows, textColumns = 1) {
  const rule = header.map((_, index) => (index < textColumns ? "---" : "--:"));
  const line = (cells) => `| ${cells.map((cell) => String(cell).replaceAll("|", "\\|")).join(" | ")} |`;
  return [header, rule, ...rows].map(line).join("\n");
}

export const ms = (time) => time.toFixed(time < 1 ? 2 : time < 100 ? 1 : 0);
export const times = (ratio) => `${ratio.toFixed(ratio < 10 ? 2 : 1)}x`;
export const verdict = (isMet) => (isMet ? "met" : "MISSED");

export const DUCKDB = "DuckDB-WASM";

export const geometricMean = (ratios) =>
  Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);

/** The median, and half the range of the samples. */
export const spread = ({ median, fastest, slowest }) =>
  `${ms(median)} ±${Math.round((50 * (slowest - fastest)) / median)}%`;

export const target = (name, least, ratio) => [name, times(least), times(ratio), verdict(ratio >= least)];
export const targetTable = (targets) => markdownTable(["Target", "At least", "Measured", ""], targets);
