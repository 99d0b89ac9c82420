/** A run of the steps on screen, as a GIF or a video. */
import { useEffect, useRef, useState } from "react";
import type { Film } from "../../io/export/film.ts";
import { followedIn } from "../../scene/follow.ts";
import { plural, shorten } from "../../values/wording.ts";
import { currentTrail } from "../run/following.ts";
import { closeDialog } from "../ui/dialogs.ts";
import { download } from "../ui/download.ts";
import { ErrorNote } from "../ui/ErrorNote.tsx";
import { Actions, Modal } from "../ui/Modal.tsx";
import { type OnScreen, useScreen } from "../ui/on-screen.ts";
import { encodeFilm } from "./film/encode.ts";
import type { Format } from "./film/worker.ts";
import { replayOf, sourceOf } from "./origin.ts";

/** About half a minute. */
const USUAL_STEPS = 6;

type Job =
  | { readonly kind: "choosing"; readonly failure?: string }
  | { readonly kind: "encoding"; readonly share: number };

function filmOf({ origin, steps, plan }: OnScreen, first: number, last: number): Film {
  const chosen = steps.slice(first, last + 1);
  const trail = currentTrail();
  const followed =
    plan && trail && chosen.map((_, place) => followedIn({ steps, plan }, first + place, trail));
  return { code: sourceOf(origin).text, steps: chosen, plan, replay: replayOf(origin), followed };
}

export default function FilmDialog() {
  const [stage] = useState(useScreen.getState().stage);
  return stage && <FilmForm stage={stage} />;
}

function FilmForm({ stage }: { readonly stage: OnScreen }) {
  const { steps, index } = stage;
  const [last, setLast] = useState(Math.min(steps.length, index + USUAL_STEPS) - 1);
  const [first, setFirst] = useState(Math.max(0, last + 1 - USUAL_STEPS));
  const [format, setFormat] = useState<Format>("gif");
  const [job, setJob] = useState<Job>({ kind: "choosing" });
  const stop = useRef<AbortController>(undefined);
  useEffect(() => () => stop.current?.abort(), []);

  const isEncoding = job.kind === "encoding";
  const save = async () => {
    if (isEncoding) return;
    const report = (share: number) => setJob({ kind: "encoding", share });
    report(0);
    stop.current = new AbortController();
    const reply = await encodeFilm(filmOf(stage, first, last), format, report, stop.current.signal);
    if (reply.kind === "failed") setJob({ kind: "choosing", failure: reply.problem.message });
    if (reply.kind !== "done") return;
    const { type } = reply.value;
    download(`steps-${first + 1}-${last + 1}.${type.split("/")[1]}`, reply.value, type);
    closeDialog();
  };
  const options = steps.map(({ label }, place) => (
    <option key={place} value={place}>
      {place + 1}. {shorten(label, 40)}
    </option>
  ));
  const choose = (from: number, to: number) => {
    setFirst(from);
    setLast(to);
  };
  return (
    <Modal title="Save steps as a GIF or a video">
      <div className="fields" inert={isEncoding}>
        <label>
          First step
          <select
            value={first}
            onChange={({ target: { selectedIndex: to } }) => choose(to, Math.max(to, last))}
          >
            {options}
          </select>
        </label>
        <label>
          Last step
          <select
            value={last}
            onChange={({ target: { selectedIndex: to } }) => choose(Math.min(to, first), to)}
          >
            {options}
          </select>
        </label>
        <label>
          Format
          <select value={format} onChange={({ target }) => setFormat(target.value as Format)}>
            <option value="gif">GIF, which loops</option>
            <option value="video">Video, twice as sharp</option>
          </select>
        </label>
      </div>
      <p className="note">
        It shows {plural(last - first + 1, "step")} in motion, each for long enough to read. It is made in
        this browser.
      </p>
      {isEncoding && <progress aria-label="Encoding" value={job.share} />}
      {!isEncoding && job.failure && <ErrorNote text={`It could not be made: ${job.failure}.`} />}
      <Actions>
        <button type="button" className="button primary" aria-disabled={isEncoding} onClick={save}>
          Save
        </button>
      </Actions>
    </Modal>
  );
}
