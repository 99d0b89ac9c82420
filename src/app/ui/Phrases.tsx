import { Fragment } from "react";
import { fromMessage, type Sentence } from "../../trace/sentence.ts";
import { lateModule } from "./late.tsx";

const useGlossary = lateModule(() => import("./glossary.ts"));

const TAGS = { plain: "span", code: "code", strong: "strong" } as const;

/** Each term of art explains itself on hover or focus, the first time the sentence uses it. */
export function Phrases({ sentence, isPlain }: { readonly sentence: Sentence; readonly isPlain?: boolean }) {
  const glossary = useGlossary();
  const defined = new Set<string>();
  return sentence.map(({ style, text }, index) => {
    const Tag = TAGS[style];
    // Code is the user's own text, unless it is just a flag's name.
    if (isPlain || !glossary || (style === "code" && !/^(is|no|include)[A-Z]/.test(text)))
      return text && <Tag key={index}>{text}</Tag>;
    const parts = glossary.splitTerms(text).map(({ text, definition }, place) => {
      if (!definition || defined.has(definition)) return <Fragment key={place}>{text}</Fragment>;
      defined.add(definition);
      return <Term key={place} word={text} definition={definition} />;
    });
    return text && <Tag key={index}>{parts}</Tag>;
  });
}

function Term({ word, definition }: { readonly word: string; readonly definition: string }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the definition must be reachable by keyboard
    <dfn className="term" tabIndex={0} aria-description={definition}>
      {word}
    </dfn>
  );
}

/** An error or a note, which quotes code in backticks. */
export function Message({ text }: { readonly text: string }) {
  return (
    <span className="message">
      <Phrases sentence={fromMessage(text)} isPlain />
    </span>
  );
}
