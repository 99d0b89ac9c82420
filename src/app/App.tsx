import { Ellipsis, LayoutGrid, Moon, Presentation as PresentationIcon, Sun } from "lucide-react";
import { type ComponentType, lazy, useEffect, useState } from "react";
import { isEmbedded } from "./embedded.ts";
import { QueryTab } from "./query/QueryTab.tsx";
import { showTab, stopReading, useRoute } from "./route.ts";
import { useIsAwaitingFirstStep } from "./run/runs.ts";
import { LESSON_PAGE, type Scenario } from "./scenario.ts";
import { FileActions } from "./shell/FileActions.tsx";
import { onOtherWork, useStore } from "./store.ts";
import { toggleTheme, useTheme } from "./theme.ts";
import { Banners } from "./ui/Banners.tsx";
import { Boundary } from "./ui/Boundary.tsx";
import { IconButton } from "./ui/IconButton.tsx";
import { late, loadLateParts } from "./ui/late.tsx";
import { startPresenting, usePresenting } from "./work/presenting.ts";
import "./styles/layout.css";
import "./styles/phone.css";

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

const READING = {
  tour: lazy(() => import("./tour/Tour.tsx")),
  manual: lazy(() => import("./manual/Manual.tsx")),
};

const Overlays = late(() => import("./shell/Overlays.tsx"));
const Present = lazy(() => import("./present/Present.tsx"));
const TalkBar = lazy(() => import("./present/TalkBar.tsx"));
const Gallery = lazy(() => import("./examples/Gallery.tsx"));

export function App() {
  const tab = useStore((state) => state.scenario.tab);
  const isAwaitingFirstStep = useIsAwaitingFirstStep();
  useEffect(() => void (isAwaitingFirstStep || loadLateParts()), [isAwaitingFirstStep]);

  const { isPresenting, isCollecting } = usePresenting();
  const reading = useRoute((route) => route.reading);
  useEffect(() => onOtherWork(stopReading), []);
  const View = reading ? READING[reading] : (TABS.find(({ id }) => id === tab) ?? TABS[0]).View;
  const isSlide = !reading && (isPresenting || (isEmbedded && (tab === "query" || tab === "lab")));
  const isDrafting = useStore(
    ({ scenario }) => tab === "lessons" && scenario.lessonStep === LESSON_PAGE.source,
  );
  const canPresent = !reading && tab !== "experiments" && !isDrafting;
  return (
    <div className="app" data-reading={reading}>
      {!isSlide && !isEmbedded && <TopBar onPresent={canPresent ? startPresenting : undefined} />}
      <Banners />
      <Overlays />
      <Boundary key={isSlide ? "slide" : (reading ?? tab)} name="this tab">
        {isSlide ? <Present /> : <View />}
      </Boundary>
      <Boundary name="your talk">{isCollecting && !isSlide && !reading && <TalkBar />}</Boundary>
    </div>
  );
}

function TopBar({ onPresent }: { readonly onPresent?: () => void }) {
  const tab = useStore((state) => state.scenario.tab);
  const reading = useRoute((route) => route.reading);
  const isDark = useTheme((theme) => theme.isDark);
  const [isBrowsing, setBrowsing] = useState(false);
  const [isOpen, setOpen] = useState(false);
  return (
    <header className="top-bar" data-folded={!isOpen || undefined}>
      <h1>
        <img src="./icon.svg" alt="" width={22} height={22} />
        <span>Vectorscope</span>
      </h1>
      <nav className="tabs" aria-label="Views">
        <a href="#tour" aria-current={reading === "tour" ? "page" : undefined}>
          Tour
        </a>
        {TABS.map(({ id, label }) => (
          <button key={id} type="button" aria-pressed={!reading && id === tab} onClick={() => showTab(id)}>
            {label}
          </button>
        ))}
      </nav>
      <div className="top-actions">
        <button type="button" className="button examples-button" onClick={() => setBrowsing(true)}>
          <LayoutGrid size={15} aria-hidden /> <span>Examples</span>
        </button>
        {onPresent && (
          <button type="button" className="button" onClick={onPresent}>
            <PresentationIcon size={15} aria-hidden /> Present
          </button>
        )}
        <FileActions />
        <a className="manual-link" href="#manual" aria-current={reading === "manual" ? "page" : undefined}>
          Manual
        </a>
        <IconButton
          label={isDark ? "Light theme" : "Dark theme"}
          icon={isDark ? Sun : Moon}
          onClick={toggleTheme}
        />
      </div>
      <span className="on-phone">
        <IconButton label="More" icon={Ellipsis} aria-expanded={isOpen} onClick={() => setOpen(!isOpen)} />
      </span>
      {isBrowsing && (
        <Boundary name="the examples">
          <Gallery onClose={() => setBrowsing(false)} />
        </Boundary>
      )}
    </header>
  );
}
