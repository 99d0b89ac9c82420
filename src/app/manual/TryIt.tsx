/** From a page of the manual to the part of the playground that it describes. */

import { ArrowUpRight } from "lucide-react";
import { CATALOG } from "../../engines/catalog.ts";
import { exampleOfReplay } from "../../lessons/example.ts";
import { openExample } from "../examples/open-example.ts";
import { showTab } from "../route.ts";
import { useEnginesWithReplays } from "../run/engines.ts";
import { FIRST_SCENARIO } from "../scenario.ts";
import { showDialog } from "../ui/dialogs.ts";
import { openWorkInstead } from "../work/work.ts";

interface Way {
  readonly label: string;
  readonly go: () => void;
}

function wayToEngine({ id, name }: (typeof CATALOG)[number]): Way {
  const scenario = { ...FIRST_SCENARIO, engine: id };
  return {
    label: "Open in the playground",
    go: () => openWorkInstead({ scenario }, `This is an example query on ${name}.`),
  };
}

const WAYS: Readonly<Record<string, Way>> = {
  playground: { label: "Open the playground", go: () => showTab("query") },
  "pasted-sql": { label: "Paste your SQL", go: () => showDialog({ kind: "pasteSql" }) },
  lab: { label: "Open the Vector lab", go: () => showTab("lab") },
  lessons: { label: "Open the lessons", go: () => showTab("lessons") },
  performance: { label: "Measure this machine", go: () => showTab("experiments") },
  ...Object.fromEntries(CATALOG.map((engine) => [engine.id, wayToEngine(engine)])),
};

export function TryIt({ page }: { readonly page: string }) {
  const way = WAYS[page];
  return (
    way && (
      <button type="button" className="button manual-try" onClick={way.go}>
        {way.label} <ArrowUpRight size={15} aria-hidden />
      </button>
    )
  );
}

/** For a section whose heading names a real bug. */
export function ReplayIt({ heading }: { readonly heading: string }) {
  const [example] = useEnginesWithReplays().flatMap(({ id, replays = [] }) =>
    replays.filter((bug) => heading.includes(bug.id)).map((bug) => exampleOfReplay(id, bug)),
  );
  return (
    example && (
      <p>
        <button type="button" className="button" onClick={() => openExample(example)}>
          Replay it in the playground <ArrowUpRight size={15} aria-hidden />
        </button>
      </p>
    )
  );
}
