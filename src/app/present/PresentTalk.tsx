import { ChevronLeft, ChevronRight } from "lucide-react";
import { useEffect, useEffectEvent, useState } from "react";
import type { Saved } from "../../io/scenario/scenario.ts";
import { missingStep, type Talk } from "../../lessons/talk/talk.ts";
import { shorten } from "../../values/wording.ts";
import type { Shown } from "../run/run-machine.ts";
import { useRuns } from "../run/runs.ts";
import { withControlsOf } from "../scenario.ts";
import type { Leaps, Stepping } from "../stepper/Transport.tsx";
import { ErrorNote } from "../ui/ErrorNote.tsx";
import { IconButton } from "../ui/IconButton.tsx";
import { messageOf, notify } from "../ui/notices.ts";
import { Message } from "../ui/Phrases.tsx";
import { Picker } from "../ui/Picker.tsx";
import { stopPresenting, type TalkInPlay } from "../work/presenting.ts";
import { endsOfScene } from "./leaps.ts";
import { PresentScenario } from "./PresentScenario.tsx";
import { beginTalk, loadTalk, showScene } from "./play-talk.ts";
import { setRevealed } from "./reveal.ts";
import { labPlaceOf } from "./scene-steps.ts";

export default function PresentTalk({ inPlay }: { readonly inPlay: TalkInPlay }) {
  const { text } = inPlay;
  const [loaded, setLoaded] = useState<Talk>();
  const begin = useEffectEvent((talk: Talk) => beginTalk(talk, inPlay));
  useEffect(() => {
    let isWanted = true;
    let stop: (() => void) | undefined;
    const start = (talk: Talk) => {
      if (!isWanted) return;
      stop = begin(talk);
      setLoaded(talk);
    };
    const refuse = (error: unknown) => {
      if (!isWanted) return;
      stopPresenting();
      notify("file", {
        tone: "error",
        text: `This talk cannot be opened: ${messageOf(error)}.`,
        help: { subject: "talk" },
      });
    };
    loadTalk(text).then(start).catch(refuse);
    return () => {
      isWanted = false;
      stop?.();
    };
  }, [text]);
  if (!loaded)
    return (
      <p className="note" role="status">
        Opening the talk…
      </p>
    );
  return <Scene talk={loaded} index={inPlay.scene} />;
}

/** The presenter has changed nothing, so a step that is missing is a fault of the file's. */
function isAsWritten({ scenario, pipeline, batch }: Shown, saved: Saved): boolean {
  const isSameRun =
    withControlsOf(saved.scenario, scenario) === scenario && scenario.sheets === saved.scenario.sheets;
  return isSameRun && pipeline === (saved.pipeline ?? 0) && batch === (saved.batch ?? 0);
}

function Scene({ talk, index }: { readonly talk: Talk; readonly index: number }) {
  const { title, scenes } = talk;
  const scene = scenes[index];
  const { saved } = scene;
  const isLab = saved.scenario.tab === "lab";
  const shown = useRuns((runs) => runs.shown);
  const trace = shown?.trace;
  const hasNext = index + 1 < scenes.length;

  const endsOf = (stepping: Stepping) => {
    if (isLab) {
      const step = stepping.steps[labPlaceOf(saved).first]?.id;
      return endsOfScene({ ...scene, saved: { ...saved, step } }, stepping, stepping.steps, 0);
    }
    const { steps = [], pipeline = 0, batch = 0 } = trace ?? {};
    const batches = pipeline - (saved.pipeline ?? 0) || batch - (saved.batch ?? 0);
    return endsOfScene(scene, stepping, steps, batches);
  };
  const leapsFrom = (stepping: Stepping, isWithheld: boolean): Leaps => {
    const { isFirst, isLast } = endsOf(stepping);
    const back = index > 0 ? { go: () => showScene(talk, index - 1, "last") } : {};
    const onward = hasNext
      ? { label: "Next scene", go: () => showScene(talk, index + 1) }
      : { label: "The end" };
    const next = isWithheld ? { label: "Reveal", go: () => setRevealed(true) } : onward;
    return { ...(isFirst && { back }), ...(isLast && { next }) };
  };

  const options = scenes.map(({ caption }, place) => ({
    value: String(place),
    label: `${place + 1} of ${scenes.length}`,
    summary: shorten(caption, 60),
  }));
  const controls = (
    <>
      <strong className="present-title">{title}</strong>
      <IconButton
        label="Previous scene"
        icon={ChevronLeft}
        disabled={index === 0}
        onClick={() => showScene(talk, index - 1)}
      />
      <Picker
        label="scene"
        value={String(index)}
        options={options}
        onChange={(to) => showScene(talk, Number(to))}
      />
      <IconButton
        label="Skip to the next scene"
        icon={ChevronRight}
        disabled={!hasNext}
        onClick={() => showScene(talk, index + 1)}
      />
    </>
  );
  const missing = shown && isAsWritten(shown, saved) && missingStep(scene, shown.trace.steps);
  const heading = (
    <>
      {scene.caption && (
        <p className="present-heading" aria-live="polite">
          <Message text={scene.caption} />
        </p>
      )}
      {missing && <ErrorNote text={missing} />}
    </>
  );
  return <PresentScenario isLab={isLab} heading={heading} controls={controls} leapsFrom={leapsFrom} />;
}
