/** A page of docs/ as HTML, with its links turned into addresses of the site. */
import { Marked, type Token, type Tokens } from "marked";

/** A heading, and the text as far as the next one. */
export interface Section {
  /** As GitHub makes it, so that one link serves there and here. */
  readonly slug: string;
  readonly depth: number;
  readonly heading: string;
  readonly text: string;
  /** It includes the heading. */
  readonly html: string;
}

export interface Page {
  /** Its file's name, without `.md`. */
  readonly name: string;
  readonly title: string;
  /** The first is under the title. */
  readonly sections: readonly Section[];
}

export function addressOf(page: string, slug?: string): string {
  return `#manual/${page}${slug ? `/${slug}` : ""}`;
}

/** Characters. */
const LONG_CELL = 50;
const ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;" };

function escaped(text: string): string {
  return Object.entries(ENTITIES).reduce(
    (all, [character, entity]) => all.replaceAll(character, entity),
    text,
  );
}

function plainText(html: string): string {
  const text = html.replace(/<\/(t[dh]|li|p)>/g, " ").replace(/<[^>]*>/g, "");
  return Object.entries(ENTITIES)
    .reduceRight((all, [character, entity]) => all.replaceAll(entity, character), text)
    .replace(/\s+/g, " ")
    .trim();
}

function slugOf(heading: string, earlier: readonly Section[]): string {
  const slug = heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, "")
    .replaceAll(" ", "-");
  const repeats = earlier.filter((section) => section.heading === heading).length;
  return repeats > 0 ? `${slug}-${repeats}` : slug;
}

/** `sourceUrl` is where the repository's files can be read. Without it, a link to one only names it. */
function linkTo(href: string, content: string, page: string, sourceUrl?: string): string {
  const outward = (url: string) =>
    `<a href="${escaped(url)}" target="_blank" rel="noreferrer">${content}</a>`;
  if (/^https?:/.test(href)) return outward(href);
  const inManual = /^(?:([\w-]+)\.md)?(?:#(.*))?$/.exec(href);
  if (inManual) return `<a href="${escaped(addressOf(inManual[1] ?? page, inManual[2]))}">${content}</a>`;
  const path = href.startsWith("../") ? href.slice("../".length) : `docs/${href}`;
  if (sourceUrl) return outward(`${sourceUrl.replace(/\/$/, "")}/${path}`);
  return `<span class="source-file" title="In the source: ${escaped(path)}">${content}</span>`;
}

/** Each cell names its column, since a phone shows a table of sentences one row under another. */
function tableOf({ header, rows }: Tokens.Table, inline: (tokens: Token[]) => string): string {
  const titles = header.map(({ tokens }) => inline(tokens));
  const cellOf = ({ tokens, align }: Tokens.TableCell, column: number) =>
    `<td align="${align ?? "left"}" data-column="${escaped(plainText(titles[column]))}">${inline(tokens)}</td>`;
  const head = titles.map((title) => (title ? `<th>${title}</th>` : "<td></td>")).join("");
  const body = rows.map((row) => `<tr>${row.map(cellOf).join("")}</tr>`).join("");
  const hasSentences = rows.flat().some(({ text }) => text.length > LONG_CELL);
  const table = `<table><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table>`;
  return `<div class="manual-table" tabindex="0"${hasSentences ? " data-sentences" : ""}>${table}</div>`;
}

export function renderPage(name: string, markdown: string, sourceUrl?: string): Page {
  const marked = new Marked({
    renderer: {
      link({ href, tokens }) {
        return linkTo(href, this.parser.parseInline(tokens), name, sourceUrl);
      },
      image: ({ href, text }) => linkTo(href, text, name, sourceUrl),
      table(table) {
        return tableOf(table, (tokens) => this.parser.parseInline(tokens));
      },
      html: ({ text }) => escaped(text),
    },
  });
  // What scrolls sideways must be reachable by keyboard.
  const htmlOf = (tokens: Token[]) => marked.parser(tokens).replaceAll("<pre>", '<pre tabindex="0">');

  const sections: Section[] = [];
  for (const { heading: token, body } of underHeadings(marked.lexer(markdown))) {
    const { depth } = token;
    const title = marked.parseInline(token.text, { async: false });
    const heading = plainText(title);
    const slug = slugOf(heading, sections);
    const address = addressOf(name, slug);
    const link = `<a class="manual-anchor" href="${address}" aria-label="Link to ${escaped(heading)}">#</a>`;
    // The site's name is the page's h1.
    const tag = `h${depth + 1}`;
    const top = `<${tag} id="${address.slice(1)}" tabindex="-1">${title}${depth > 1 ? link : ""}</${tag}>`;
    const rest = htmlOf(body);
    sections.push({ slug, depth, heading, text: plainText(rest), html: top + rest });
  }
  return { name, title: sections.at(0)?.heading ?? name, sections };
}

function underHeadings(tokens: readonly Token[]): { heading: Tokens.Heading; body: Token[] }[] {
  const parts: ReturnType<typeof underHeadings> = [];
  for (const token of tokens) {
    if (token.type === "heading") parts.push({ heading: token as Tokens.Heading, body: [] });
    else parts.at(-1)?.body.push(token);
  }
  return parts;
}
