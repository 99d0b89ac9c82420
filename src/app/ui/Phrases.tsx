import { fromMessage, type Sentence } from "../../trace/sentence.ts";

const TAGS = { plain: "span", code: "code", strong: "strong" } as const;

export function Phrases({ sentence }: { readonly sentence: Sentence }) {
  return sentence.map(({ style, text }, index) => {
    const Tag = TAGS[style];
    return text && <Tag key={index}>{text}</Tag>;
  });
}

/** An error or a note, which quotes code in backticks. */
export function Message({ text }: { readonly text: string }) {
  return (
    <span className="message">
      <Phrases sentence={fromMessage(text)} />
    </span>
  );
}
