import { Search, X } from "lucide-react";
import { Dialog } from "radix-ui";
import { type ReactNode, useMemo, useState } from "react";
import { CATALOG } from "../../engines/catalog.ts";
import { type Example, exampleOfReplay } from "../../lessons/example.ts";
import { EXAMPLES, featuredAmong } from "../../lessons/examples.ts";
import { plural } from "../../values/wording.ts";
import { useEnginesWithReplays } from "../run/engines.ts";
import { IconButton } from "../ui/IconButton.tsx";
import { Message } from "../ui/Phrases.tsx";
import { openExample } from "./open-example.ts";
import { Thumbnail } from "./Thumbnail.tsx";
import "./gallery.css";

function engineName({ engine }: Example): string | undefined {
  return CATALOG.find(({ id }) => id === engine)?.name;
}

function hasAll(words: readonly string[], example: Example): boolean {
  const { title, summary, group, sql } = example;
  const text = [title, summary, group, sql, engineName(example)].join(" ").toLowerCase();
  return words.every((word) => text.includes(word));
}

/** A replayed bug comes with its engine's code. */
function useExamples(): readonly Example[] {
  const engines = useEnginesWithReplays();

  return useMemo(
    () => [
      ...EXAMPLES,
      ...engines.flatMap(({ id, replays = [] }) => replays.map((bug) => exampleOfReplay(id, bug))),
    ],
    [engines],
  );
}

/** On a phone, the search box would bring up a keyboard over the pictures. */
function keepKeyboardDown(event: Event): void {
  if (!matchMedia("(pointer: coarse)").matches) return;
  event.preventDefault();
  (event.target as HTMLElement).focus();
}

export default function Gallery({ onClose }: { readonly onClose: () => void }) {
  const examples = useExamples();
  const [search, setSearch] = useState("");
  const words = search.toLowerCase().match(/\S+/g) ?? [];
  const featured = words.length > 0 ? [] : featuredAmong(examples);
  const rest = examples.filter((example) => !featured.includes(example) && hasAll(words, example));
  const groups = [...new Set(rest.map(({ group }) => group))];
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="gallery-backdrop" />
        <Dialog.Content className="gallery" onOpenAutoFocus={keepKeyboardDown}>
          <header>
            <Dialog.Title>Examples</Dialog.Title>
            <Dialog.Description className="quiet">
              What you have now stays under File, in Recent work.
            </Dialog.Description>
            <label className="gallery-search">
              <Search size={15} aria-hidden />
              <input
                type="search"
                aria-label="Search the examples"
                placeholder="Search: join, NULL, Druid…"
                value={search}
                onChange={({ target }) => setSearch(target.value)}
              />
            </label>
            <IconButton label="Close" icon={X} onClick={onClose} />
          </header>
          <div className="gallery-groups" key={search}>
            {featured.length > 0 && (
              <section className="featured" aria-label="Start with these">
                {featured.map((example) => (
                  <Card key={example.title} example={example}>
                    <Thumbnail example={example} />
                  </Card>
                ))}
              </section>
            )}
            <p className="gallery-count" role="status">
              {featured.length > 0 ? `${rest.length} more` : `${plural(rest.length, "example")} found`}
            </p>
            {groups.map((group) => (
              <section key={group}>
                <h3>{group}</h3>
                {rest
                  .filter((example) => example.group === group)
                  .map((example) => (
                    <Card key={example.title} example={example} />
                  ))}
              </section>
            ))}
          </div>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

/** The button is the title, which the style sheet stretches over the card, since a picture cannot be inside one. */
function Card({ example, children }: { readonly example: Example; readonly children?: ReactNode }) {
  return (
    <div className="example">
      {children}
      <Dialog.Close onClick={() => openExample(example)}>{example.title}</Dialog.Close>
      <span className="example-engine">{engineName(example)}</span>
      <Message text={example.summary} />
    </div>
  );
}
