import { expect, test } from "vitest";
import { ENGINES } from "../../engines/all.ts";
import { HELP, placeOf } from "./help.ts";
import { PAGES } from "./pages.ts";
import { renderPage } from "./render.ts";
import { search } from "./search.ts";

const htmlOf = ({ sections }) => sections.map(({ html }) => html).join("");
const pageNamed = (wanted) => PAGES.find(({ name }) => name === wanted);

function lands(place) {
  const [name, slug] = place.split("/");
  return pageNamed(name)?.sections.some((section) => slug === undefined || section.slug === slug);
}

test("every link within the manual lands on a heading", () => {
  const links = PAGES.flatMap((page) =>
    [...htmlOf(page).matchAll(/<a href="#manual\/([^"]*)"/g)].map(([, place]) => ({
      from: page.name,
      place,
    })),
  );
  expect(links.length).toBeGreaterThan(50);
  expect(links.filter(({ place }) => !lands(place))).toEqual([]);
});

test("so does every error's, and every one that the page's own text has", () => {
  const sources = import.meta.glob("../**/*.tsx", { query: "?raw", import: "default", eager: true });
  const written = Object.values(sources).flatMap((source) =>
    [...source.matchAll(/"#manual\/([^"]*)"/g)].map(([, place]) => place),
  );
  expect(written).toContain("replays");
  expect(
    [...Object.values(HELP).flatMap(Object.values), ...written].filter((place) => !lands(place)),
  ).toEqual([]);
});

test("an error's subject and kind pick its section", () => {
  expect(placeOf(["help", "sql", "limit"])).toEqual(["sql", "limits"]);
  expect(placeOf(["help", "lab", "limit"])).toEqual(["lab", "limits"]);
  expect(placeOf(["help", "lab", "constructor"])).toEqual(["lab", "the-script"]);
  expect(placeOf(["help", "constructor"])).toEqual(["help", "constructor"]);
});

test("each replayed bug is named by one heading, which is how its button finds it", () => {
  const { sections } = pageNamed("replays");
  for (const { id } of ENGINES.flatMap(({ replays = [] }) => replays))
    expect(
      sections.filter(({ heading }) => heading.includes(id)),
      id,
    ).toHaveLength(1);
});

test("headings have GitHub's slugs, and HTML stays text", () => {
  const page = renderPage("p", "# A\n## The `a<b` block, again?\n<b>x</b> & `<i>`\n## A\n");
  expect(page.sections.map(({ slug }) => slug)).toEqual(["a", "the-ab-block-again", "a-1"]);
  expect(page.sections[1].text).toBe("<b>x</b> & <i>");
  expect(htmlOf(page)).not.toMatch(/<[bi]>/);
});

test("a source file is a link only if the build knows where the source is", () => {
  const markdown = "# A\n[one](../src/a.ts) [two](#b)";
  expect(htmlOf(renderPage("p", markdown))).toContain(
    '<span class="source-file" title="In the source: src/a.ts">one</span> <a href="#manual/p/b">two</a>',
  );
  expect(htmlOf(renderPage("p", markdown, "https://example.org/tree/"))).toContain(
    'href="https://example.org/tree/src/a.ts"',
  );
});

test("a search needs every word, takes them literally, and puts a heading first", () => {
  const pages = [
    renderPage("p", "# A\nA hash join counts with count(*).\n## Hash join\nIt probes.\n## B\nA hash."),
  ];
  const found = (question) => search(pages, question).map(({ section }) => section.slug);
  expect(found("JOIN hash")).toEqual(["hash-join", "a"]);
  expect(found("in")).toEqual([]);
  expect(found(" ")).toEqual([]);
  expect(search(pages, "count(*")[0].excerpt).toEqual(["A hash join counts with ", "count(*", ")."]);
});
