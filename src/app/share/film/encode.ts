import { proxy } from "comlink";
import type { Film } from "../../../io/export/film.ts";
import type { Reply } from "../../worker/protocol.ts";
import { withWorker } from "../../worker/thread.ts";
import type { FilmApi, FontFile, Format } from "./worker.ts";

/** A worker has none of the page's fonts, so it is told where they are. */
function fontFiles(): FontFile[] {
  const rules = [...document.styleSheets].flatMap((sheet) => (isOwn(sheet) ? [...sheet.cssRules] : []));
  return rules
    .filter((rule) => rule instanceof CSSFontFaceRule)
    .flatMap(({ style, parentStyleSheet }) => {
      const value = (name: string) => style.getPropertyValue(name);
      const [, path] = /url\("?([^")]+)/.exec(value("src")) ?? [];
      const descriptors = { weight: value("font-weight"), unicodeRange: value("unicode-range") };
      if (!path || !descriptors.unicodeRange) return [];
      const address = new URL(path, parentStyleSheet?.href ?? location.href);
      return { family: value("font-family").replaceAll('"', ""), source: `url("${address}")`, descriptors };
    });
}

/** The rules of a browser extension's style sheet cannot be read. */
function isOwn({ href }: StyleSheet): boolean {
  return href?.startsWith(location.origin) ?? true;
}

export function encodeFilm(
  film: Film,
  format: Format,
  onProgress: (share: number) => void,
  signal: AbortSignal,
): Promise<Reply<Blob>> {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  return withWorker<FilmApi, Reply<Blob>>(worker, signal, (api) =>
    api.encode(film, format, fontFiles(), proxy(onProgress)),
  );
}
