import type { Page, Section } from "./render.ts";

export interface Match {
  readonly page: Page;
  readonly section: Section;
  /** The text around the first word found. Every second piece is one of the words. */
  readonly excerpt: readonly string[];
}

const WEIGHT = { heading: 20, title: 4, pair: 30 };
/** A long table should not win by its length. */
const MAX_MENTIONS = 6;
const EXCERPT = { before: 50, length: 180 };

interface Question {
  readonly words: readonly RegExp[];
  /** Each two words that follow one another. */
  readonly pairs: readonly RegExp[];
}

/** A longer word may be part of a name, as "repeating" is. SQL's short ones would be found everywhere. */
function patternOf(word: string): string {
  return /^\w{1,3}$/.test(word) ? `\\b${word}s?\\b` : word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/** The sections that have every word, the best first. */
export function search(pages: readonly Page[], text: string): Match[] {
  const patterns = (text.match(/\S+/g) ?? []).map(patternOf);
  const question = {
    words: patterns.map((pattern) => new RegExp(pattern, "gi")),
    pairs: patterns.slice(1).map((pattern, index) => new RegExp(`${patterns[index]} ${pattern}`, "gi")),
  };
  return pages
    .flatMap((page) =>
      page.sections.map((section) => ({ page, section, score: scoreOf(page, section, question) })),
    )
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ page, section }) => ({ page, section, excerpt: excerptOf(section.text, question) }));
}

function scoreOf({ title }: Page, { heading, text }: Section, { words, pairs }: Question): number {
  const count = (pattern: RegExp, where: string, most = 1) =>
    Math.min(where.match(pattern)?.length ?? 0, most);
  const ofWords = words.map(
    (word) =>
      count(word, text, MAX_MENTIONS) +
      count(word, heading) * WEIGHT.heading +
      count(word, title) * WEIGHT.title,
  );
  if (ofWords.includes(0)) return 0;
  const ofPairs = pairs.map((pair) => count(pair, `${heading} ${text}`) * WEIGHT.pair);
  return [...ofWords, ...ofPairs].reduce((sum, score) => sum + score, 0);
}

function excerptOf(text: string, { words, pairs }: Question): string[] {
  const found = [...pairs, ...words].map((pattern) => text.search(pattern)).find((place) => place >= 0) ?? 0;
  const start = found > EXCERPT.before ? text.lastIndexOf(" ", found - EXCERPT.before) + 1 : 0;
  const end = start + EXCERPT.length;
  const anyWord = new RegExp(`(${words.map(({ source }) => source).join("|")})`, "i");
  return `${start > 0 ? "…" : ""}${text.slice(start, end)}${end < text.length ? "…" : ""}`.split(anyWord);
}
