import { Moon, Sun } from "lucide-react";
import { type ComponentType, lazy, Suspense } from "react";
import { FileActions, FileMessages } from "./files/Files.tsx";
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

const VIEWS = import.meta.glob<{ default: ComponentType }>([
  "./lab/*Tab.tsx",
  "./lessons/*Tab.tsx",
  "./experiments/*Tab.tsx",
]);

function lazyTab(id: Tab["id"], label: string): Tab[] {
  return Object.entries(VIEWS).flatMap(([path, load]) =>
    path.startsWith(`./${id}/`) ? [{ id, label, View: lazy(load) }] : [],
  );
}

const TABS: readonly Tab[] = [
  { id: "query", label: "Query", View: QueryTab },
  ...lazyTab("lab", "Vector lab"),
  ...lazyTab("lessons", "Lessons"),
  ...lazyTab("experiments", "Experiments"),
];

export function App() {
  const isDark = useTheme((theme) => theme.isDark);
  const chosen = useStore((state) => state.scenario.tab);
  const { View } = TABS.find(({ id }) => id === chosen) ?? TABS[0];
  return (
    <div className="app">
      <header className="top-bar">
        <h1>
          <img src="./icon.svg" alt="" width={22} height={22} />
          Vectorscope
        </h1>
        <nav className="tabs" aria-label="Views">
          {TABS.map(({ id, label }) => (
            <button key={id} type="button" aria-pressed={id === chosen} onClick={() => update({ tab: id })}>
              {label}
            </button>
          ))}
        </nav>
        <div className="top-actions">
          <FileActions />
          <IconButton
            label={isDark ? "Light theme" : "Dark theme"}
            icon={isDark ? Sun : Moon}
            onClick={toggleTheme}
          />
        </div>
      </header>
      <FileMessages />
      <Suspense>
        <View />
      </Suspense>
    </div>
  );
}
