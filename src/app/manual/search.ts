import type { Page, Section } from "./render.ts";

export interface Match {
  readonly page: Page;
  readonly section: Section;
  /** The text around the first word found. Every second piece is one of the words. */
  readonly excerpt: readonly string[];
}

const WEIGHT = { heading: 20, title: 4, phrase: 8 };
/** A long table should not win by its length. */
const MAX_MENTIONS = 6;
const EXCERPT = { before: 50, length: 180 };

/** The sections that have every word, the best first. */
export function search(pages: readonly Page[], question: string): Match[] {
  const words = question.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return [];
  return pages
    .flatMap((page) =>
      page.sections.map((section) => ({ page, section, score: scoreOf(page, section, words) })),
    )
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ page, section }) => ({ page, section, excerpt: excerptOf(section.text, words) }));
}

function scoreOf(page: Page, section: Section, words: readonly string[]): number {
  const [title, heading, text] = [page.title, section.heading, section.text].map((each) =>
    each.toLowerCase(),
  );
  const scores = words.map(
    (word) =>
      Math.min(text.split(word).length - 1, MAX_MENTIONS) +
      (heading.includes(word) ? WEIGHT.heading : 0) +
      (title.includes(word) ? WEIGHT.title : 0),
  );
  if (scores.includes(0)) return 0;
  return scores.reduce((sum, score) => sum + score, text.includes(words.join(" ")) ? WEIGHT.phrase : 0);
}

function excerptOf(text: string, words: readonly string[]): string[] {
  const literals = [words.join(" "), ...words].map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const anyWord = new RegExp(`(${literals.join("|")})`, "i");
  const phrase = text.toLowerCase().indexOf(words.join(" "));
  const found = phrase >= 0 ? phrase : text.search(anyWord);
  const start = found > EXCERPT.before ? text.lastIndexOf(" ", found - EXCERPT.before) + 1 : 0;
  const end = start + EXCERPT.length;
  return `${start > 0 ? "…" : ""}${text.slice(start, end)}${end < text.length ? "…" : ""}`.split(anyWord);
}
