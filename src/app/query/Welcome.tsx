import { ClipboardPaste, Compass, Play } from "lucide-react";
import { FIRST_SCENARIO } from "../scenario.ts";
import { playOn } from "../stepper/Transport.tsx";
import { showDialog } from "../ui/dialogs.ts";
import { useEndWelcomeOnStep } from "./welcoming.ts";
import "./welcome.css";

/** What the site is, and three ways in. */
export function Welcome() {
  useEndWelcomeOnStep();
  return (
    <section className="welcome" aria-label="Welcome">
      <h2>
        Watch a database run SQL, <em>a column at a time</em>.
      </h2>
      <p>
        Fast engines work on <i>vectors</i>: many values of one column at once. Edit anything, and it runs
        again.
      </p>
      <code className="welcome-sql">{FIRST_SCENARIO.sql}</code>
      <div className="ways-in">
        <button type="button" className="button primary" onClick={playOn}>
          <Play size={15} aria-hidden /> Play this query
        </button>
        <a className="button" href="#tour">
          <Compass size={15} aria-hidden /> Take the tour
        </a>
        <button type="button" className="button" onClick={() => showDialog({ kind: "pasteSql" })}>
          <ClipboardPaste size={15} aria-hidden /> Paste your SQL
        </button>
      </div>
    </section>
  );
}
