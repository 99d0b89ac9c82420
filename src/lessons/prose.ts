/** Markdown to phrases. Only marked's lexer is used, so no text ever becomes HTML. */
import { lexer, type MarkedToken, type Token } from "marked";
import type { Phrase } from "../trace/sentence.ts";
import { formatCount } from "../values/wording.ts";
import { type Block, faultAt, type Paragraph, type Prose } from "./lesson.ts";

export interface Placed {
  readonly token: MarkedToken;
  readonly line: number;
}

/** The lexer's time grows with the square of a paragraph's length. */
const MAX_PARAGRAPH_CHARACTERS = 2000;
/** It recurses once for each `>` or `-` that starts a line. */
const DEEP_NESTING = /^(?:[ \t]*(?:>|[-+*][ \t]|\d+[.)][ \t])){4}/m;

export function lineCount(text: string): number {
  return text.split("\n").length - 1;
}

/** The text's blocks, each with its line. */
export function blocksOf(text: string, firstLine: number): Placed[] {
  checkParagraphs(text, firstLine);
  let offset = 0;
  let line = firstLine;
  return (lexer(text) as MarkedToken[]).flatMap((token) => {
    const start = Math.max(offset, text.indexOf(token.raw, offset));
    line += lineCount(text.slice(offset, start));
    const placed = { token, line };
    line += lineCount(token.raw);
    offset = start + token.raw.length;
    return token.type === "space" || token.type === "def" ? [] : [placed];
  });
}

function checkParagraphs(text: string, firstLine: number): void {
  const withoutFences = text.replace(/^(`{3,})[^`\n]*\n.*?^\1/gms, (fence) => "\n".repeat(lineCount(fence)));
  for (const { 0: paragraph, index } of withoutFences.matchAll(/(?:.+\n?)+/g)) {
    const refusal = (message: string) =>
      faultAt(firstLine + lineCount(withoutFences.slice(0, index)), message);
    if (paragraph.length > MAX_PARAGRAPH_CHARACTERS)
      throw refusal(`a paragraph or a list may have ${formatCount(MAX_PARAGRAPH_CHARACTERS)} characters`);
    if (DEEP_NESTING.test(paragraph)) throw refusal("quotes and lists cannot be nested");
  }
}

export function proseOf(text: string, line: number): Prose {
  return blocksOf(text, line).map(blockOf);
}

export function blockOf({ token, line }: Placed): Block {
  switch (token.type) {
    case "paragraph":
    case "html":
      return { kind: "paragraph", paragraph: paragraphOf([token]) };
    case "code":
      return { kind: "code", text: token.text, fence: token.lang ?? "", line };
    case "list":
      if (token.items.some(({ tokens }) => tokens.some(({ type }) => type === "list")))
        throw faultAt(line, "a list cannot hold another list");
      return {
        kind: "list",
        isOrdered: token.ordered,
        items: token.items.map(({ tokens }) => paragraphOf(tokens)),
      };
    default:
      throw faultAt(
        line,
        `prose has paragraphs, lists and code, but no ${token.type === "hr" ? "rule" : token.type}`,
      );
  }
}

function paragraphOf(tokens: readonly Token[]): Paragraph {
  const runs: { sentence: Phrase[]; href?: string }[] = [];
  const add = (phrase: Phrase, href: string | undefined) => {
    const last = runs.at(-1);
    if (last && last.href === href) last.sentence.push(phrase);
    else runs.push({ sentence: [phrase], href });
  };
  const visit = (token: MarkedToken, style: Phrase["style"], href: string | undefined) => {
    const inner = token.type !== "image" && "tokens" in token ? token.tokens : undefined;
    if (!inner) add({ style: token.type === "codespan" ? "code" : style, text: writtenText(token) }, href);
    const innerStyle = token.type === "strong" || token.type === "em" ? "strong" : style;
    const innerHref = token.type === "link" && /^https?:\/\//i.test(token.href) ? token.href : href;
    for (const child of inner ?? []) visit(child as MarkedToken, innerStyle, innerHref);
  };
  for (const token of tokens) visit(token as MarkedToken, "plain", undefined);
  return runs;
}

/** A token's `text` is escaped for HTML, so this starts from what was written. */
function writtenText({ type, raw }: MarkedToken): string {
  if (type === "html") return raw.trim();
  if (type === "codespan") return raw.replace(/^`+|`+$/g, "").trim();
  return type === "escape" ? raw.slice(1) : raw.replaceAll("\n", " ");
}
