import { editShownText, shownText } from "../run/shown-text.ts";
import { useStore } from "../store.ts";
import "../editor/editor.css";

/** It stands in for Monaco, which is large, and is fetched once the first step is drawn. */
export function PlainEditor() {
  const text = useStore(({ scenario }) => shownText(scenario));
  return (
    <textarea
      aria-label="SQL"
      spellCheck={false}
      value={text}
      rows={text.split("\n").length}
      onChange={({ target }) => editShownText(target.value)}
    />
  );
}
