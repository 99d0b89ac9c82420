/** A scene is laid out without a font to measure with. Its text is monospaced, so arithmetic will do. */

export interface Text {
  readonly text: string;
  readonly font?: "mono" | "sans";
}

/** For the proportional font, this errs on the wide side. */
export function widthOf({ text, font }: Text, size: number): number {
  const wideCount = text.match(/[\u2e80-\ud7ff]/g)?.length ?? 0;
  if (font === "mono") return (text.length + wideCount) * size * 0.605;
  const capitalCount = text.match(/[A-Z]/g)?.length ?? 0;
  return (text.length + wideCount + capitalCount / 3) * size * 0.53;
}

export function monoWidth(text: string, size: number): number {
  return widthOf({ text, font: "mono" }, size);
}

/** How many monospaced characters fit. */
export function roomFor(width: number, size: number): number {
  return Math.max(1, Math.floor(width / monoWidth("0", size)));
}

/** Breaks runs into lines at spaces. A word longer than a line is cut. */
export function wrap<Run extends Text>(runs: readonly Run[], size: number, width: number): Run[][] {
  const lines: Run[][] = [[]];
  const words = new RegExp(`\\S{1,${roomFor(width, size)}}\\s*|\\s+`, "gu");
  let used = 0;
  for (const run of runs) {
    let sofar = "";
    const finish = () => sofar && lines[lines.length - 1].push({ ...run, text: sofar });
    for (const word of run.text.match(words) ?? []) {
      const text = word.replace(/\s/g, " ");
      if (
        used > 0 &&
        used + widthOf({ ...run, text: text.trimEnd() }, size) > width &&
        !/^[,.:;)]\s*$/.test(word)
      ) {
        finish();
        lines.push([]);
        [used, sofar] = [0, ""];
      }
      sofar += text;
      used += widthOf({ ...run, text }, size);
    }
    finish();
  }
  return lines;
}
