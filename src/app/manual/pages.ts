/** The manual is docs/ itself, in the order of the README's table of pages. */
import readme from "../../../README.md?raw";
import { type Page, renderPage } from "./render.ts";

const FILES = import.meta.glob<string>("../../../docs/*.md", {
  query: "?raw",
  import: "default",
  eager: true,
});

const TABLE_ROWS = readme.match(/^\|.*/gm)?.join() ?? "";

function rankOf({ name }: Page): number {
  const place = TABLE_ROWS.indexOf(`(docs/${name}.md)`);
  return place < 0 ? TABLE_ROWS.length : place;
}

export const PAGES: readonly Page[] = Object.entries(FILES)
  .map(([path, markdown]) =>
    renderPage(path.replace(/^.*\/|\.md$/g, ""), markdown, import.meta.env.VITE_SOURCE_URL),
  )
  .sort((a, b) => rankOf(a) - rankOf(b));
