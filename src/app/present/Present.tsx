/** Present mode: a talk, a lesson, or whatever the playground holds. */
import { lazy, useEffect } from "react";
import { useStore } from "../store.ts";
import { usePresenting } from "../work/presenting.ts";
import { forgetPresses } from "./clicker.ts";
import { PresentScenario } from "./PresentScenario.tsx";
import { setRevealed } from "./reveal.ts";
import "./present.css";

const PresentTalk = lazy(() => import("./PresentTalk.tsx"));
const PresentLesson = lazy(() => import("./PresentLesson.tsx"));

function startAfresh(): void {
  setRevealed(false);
  forgetPresses();
}

export default function Present() {
  const talk = usePresenting((presenting) => presenting.talk);
  const tab = useStore(({ scenario }) => scenario.tab);
  useEffect(() => startAfresh, []);
  if (talk) return <PresentTalk key={talk.startedAt} inPlay={talk} />;
  return tab === "lessons" ? <PresentLesson /> : <PresentScenario isLab={tab === "lab"} />;
}
