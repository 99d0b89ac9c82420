import { HelpLink } from "./HelpLink.tsx";
import type { Help } from "./notices.ts";
import { Message } from "./Phrases.tsx";

export function ErrorNote({ text, help }: { readonly text: string; readonly help?: Help }) {
  return (
    <p className="note" data-tone="error" role="alert">
      <Message text={text} /> {help && <HelpLink {...help} />}
    </p>
  );
}
