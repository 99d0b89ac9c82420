import { LayoutGrid, Moon, Presentation as PresentationIcon, Sun } from "lucide-react";
import { Tooltip } from "radix-ui";
import { type ComponentType, lazy, Suspense, useState } from "react";
import { FileActions, FileMessages } from "./files/Files.tsx";
import { isEmbedded } from "./files/work.ts";
import { QueryTab } from "./query/QueryTab.tsx";
import type { Scenario } from "./scenario.ts";
import { update, useStore } from "./store.ts";
import { toggleTheme, useTheme } from "./theme.ts";
import { IconButton } from "./ui/IconButton.tsx";
import "./styles/layout.css";

interface Tab {
  readonly id: Scenario["tab"];
  readonly label: string;
  readonly View: ComponentType;
}

const TABS: readonly Tab[] = [
  { id: "query", label: "Query", View: QueryTab },
  { id: "lab", label: "Vector lab", View: lazy(() => import("./lab/LabTab.tsx")) },
  { id: "lessons", label: "Lessons", View: lazy(() => import("./lessons/LessonsTab.tsx")) },
  { id: "experiments", label: "Experiments", View: lazy(() => import("./experiments/ExperimentsTab.tsx")) },
];

const Gallery = lazy(() => import("./examples/Gallery.tsx"));
const Presentation = lazy(() => import("./present/Presentation.tsx"));

export function App() {
  const tab = useStore((state) => state.scenario.tab);
  const [isPresenting, setPresenting] = useState(false);
  const { View } = TABS.find(({ id }) => id === tab) ?? TABS[0];
  const isBare = tab === "query" && (isPresenting || isEmbedded);
  return (
    <Tooltip.Provider delayDuration={150}>
      <div className="app">
        {!isBare && !isEmbedded && <TopBar onPresent={() => setPresenting(true)} />}
        <FileMessages />
        <Suspense>
          {isBare ? <Presentation onExit={isEmbedded ? undefined : () => setPresenting(false)} /> : <View />}
        </Suspense>
      </div>
    </Tooltip.Provider>
  );
}

function TopBar({ onPresent }: { readonly onPresent: () => void }) {
  const tab = useStore((state) => state.scenario.tab);
  const isDark = useTheme((theme) => theme.isDark);
  const [isBrowsing, setBrowsing] = useState(false);
  return (
    <header className="top-bar">
      <h1>
        <img src="./icon.svg" alt="" width={22} height={22} />
        Vectorscope
      </h1>
      <nav className="tabs" aria-label="Views">
        {TABS.map(({ id, label }) => (
          <button key={id} type="button" aria-pressed={id === tab} onClick={() => update({ tab: id })}>
            {label}
          </button>
        ))}
      </nav>
      <div className="top-actions">
        <button type="button" className="button" onClick={() => setBrowsing(true)}>
          <LayoutGrid size={15} aria-hidden /> Examples
        </button>
        {tab === "query" && (
          <button type="button" className="button" onClick={onPresent}>
            <PresentationIcon size={15} aria-hidden /> Present
          </button>
        )}
        <FileActions />
        <IconButton
          label={isDark ? "Light theme" : "Dark theme"}
          icon={isDark ? Sun : Moon}
          onClick={toggleTheme}
        />
      </div>
      <Suspense>{isBrowsing && <Gallery onClose={() => setBrowsing(false)} />}</Suspense>
    </header>
  );
}
