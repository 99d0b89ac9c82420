import { Play } from "lucide-react";
import { Fragment } from "react";
import type { Block, Paragraph, Prose, Setup } from "../../lessons/lesson.ts";
import { Phrases } from "../ui/Phrases.tsx";

interface Props {
  readonly prose: Prose;
  readonly onTry?: (setup: Setup) => void;
}

export function ProseView({ prose, onTry }: Props) {
  return (
    <div className="prose">
      {prose.map((block, index) => (
        <BlockView key={index} block={block} onTry={onTry} />
      ))}
    </div>
  );
}

function BlockView({ block, onTry }: Pick<Props, "onTry"> & { readonly block: Block }) {
  switch (block.kind) {
    case "paragraph":
      return (
        <p>
          <Runs paragraph={block.paragraph} />
        </p>
      );
    case "list": {
      const List = block.isOrdered ? "ol" : "ul";
      return (
        <List>
          {block.items.map((item, index) => (
            <li key={index}>
              <Runs paragraph={item} />
            </li>
          ))}
        </List>
      );
    }
    case "code":
      return <pre>{block.text}</pre>;
    case "try":
      return (
        <button type="button" className="button try" onClick={() => onTry?.(block.setup)}>
          <Play size={12} aria-hidden /> {block.label}
        </button>
      );
  }
}

function Runs({ paragraph }: { readonly paragraph: Paragraph }) {
  return paragraph.map(({ sentence, href }, index) => (
    <Fragment key={index}>
      {href ? (
        <a href={href} title={href} target="_blank" rel="noreferrer">
          <Phrases sentence={sentence} isPlain />
        </a>
      ) : (
        <Phrases sentence={sentence} />
      )}
    </Fragment>
  ));
}
