/** The tour's text. `figures.test.ts` holds what it claims of each figure. */
import { type ReactNode, useEffect } from "react";
import { RACE } from "../../lessons/tour/orders.ts";
import { formatCount } from "../../values/wording.ts";
import { showTab, useRoute } from "../route.ts";
import { Boundary } from "../ui/Boundary.tsx";
import { CopyButton } from "../ui/CopyButton.tsx";
import { useReading } from "../ui/use-reading.ts";
import { ColumnsFigure } from "./ColumnsFigure.tsx";
import { Choice, Slider } from "./Figure.tsx";
import { dismissFigureBanner } from "./open.ts";
import { RaceFigure } from "./RaceFigure.tsx";
import { StepFigure } from "./StepFigure.tsx";
import { TripsFigure } from "./TripsFigure.tsx";
import "./tour.css";
import "./figure.css";

const TITLE = "Why databases work a batch at a time";

export default function Tour() {
  const section = useRoute(({ path }) => path.at(0));
  useReading(TITLE, section && `tour/${section}`);
  useEffect(dismissFigureBanner, []);
  return (
    <main className="reading tour">
      <h2 tabIndex={-1}>{TITLE}</h2>
      <p className="tour-lede">
        You write SQL about rows, but a fast analytical database hardly ever handles one. Here is what it does
        instead, in five minutes. Every figure is a real query engine, running in this page.
      </p>

      <section id="tour/batches" tabIndex={-1}>
        <p>
          Both machines below compute <code>price * qty</code> for the same 16 orders. Multiplying is nearly
          free. What costs is the trip to the operator: finding it, checking the types, making the call. Drag
          the slider.
        </p>
        <Live>
          <TripsFigure />
        </Live>
        <p>
          Both do the same arithmetic. All that a <dfn>batch</dfn> saves is trips. Real engines carry a
          thousand rows or more on each, and the grey all but disappears. This is{" "}
          <dfn>vectorized execution</dfn>, and the rest of the tour follows from it.
        </p>
      </section>

      <Section id="columns" title="Turn the table on its side">
        <p>
          The operator wants nothing to do between one multiplication and the next. So a batch is not a list
          of rows. Each column is an array of its own, called a <dfn>vector</dfn>. Drag to take a café's
          orders apart.
        </p>
        <Live>
          <ColumnsFigure />
        </Live>
        <p>
          Now <code>price * qty</code> is one short loop over two arrays, which never touches{" "}
          <code>item</code> or <code>tip</code>. A row is only a position: row 3 is <dfn>slot</dfn> 3 of every
          vector.
        </p>
      </Section>

      <Section id="nulls" title="Where NULL lives">
        <p>
          An array of integers has no room for NULL, since every pattern of bits is already a number. So a
          second array marks the missing values. From here on, <mark data-mark="read">blue</mark> slots are
          being read, and <mark data-mark="written">amber</mark> ones written.
        </p>
        <Live>
          <StepFigure
            figure="nulls"
            name="NULL marks"
            Control={Slider}
            controlLabel="NULL tips"
            initial={2}
          />
        </Live>
        <p>
          Under each NULL lies a dummy, here a 1. The loop adds it anyway, which is quicker than stopping at
          every row to ask, and a dummy replaces the sum. Slide to zero, and one flag lets it skip the marks
          altogether.
        </p>
      </Section>

      <Section id="constants" title="One value for every row">
        <p>
          Today's <code>deal</code> is the same price for every order. Writing it a thousand times would be a
          waste, so the vector keeps it in slot 0 and raises a flag, <code>isRepeating</code>. Go through the
          four steps.
        </p>
        <Live>
          <StepFigure
            figure="constants"
            name="A constant is flattened"
            Control={Choice}
            controlLabel="Step"
          />
        </Live>
        <p>
          Flags save work, but every loop must either obey them or flatten them away. One that forgets reads
          the leftovers as data. Real engines have <a href="#manual/replays">shipped such bugs</a>.
        </p>
      </Section>

      <Section id="masks" title="A filter that moves nothing">
        <p>
          Once rows travel together, dropping one is awkward. Closing the gap would mean copying every column.
          So many engines leave the values where they are, and note which rows still count. This one keeps a{" "}
          <dfn>mask</dfn>, with one bit for each row.
        </p>
        <Live>
          <StepFigure
            figure="masks"
            name="A filter's mask"
            Control={Slider}
            controlLabel="Least tip"
            initial={3}
          />
        </Live>
        <p>
          Rows 1 and 4 never get in, even at zero. A comparison with NULL is neither true nor false but{" "}
          <mark data-mark="unknown">unknown</mark>, and WHERE keeps only what is{" "}
          <mark data-mark="true">true</mark>.
        </p>
      </Section>

      <Section id="case" title="When rows part ways">
        <p>
          A loop does the same thing to every row, and CASE asks for the opposite. So the batch is split. Each
          WHEN takes its rows out of the stream, and each branch gets one loop over the rows that it took.
        </p>
        <Live>
          <StepFigure
            figure="branches"
            name="Rows flow through a CASE"
            Control={Slider}
            controlLabel="First WHEN"
            initial={4}
          />
        </Live>
        <p>
          Slide down to 3, and the first WHEN leaves nothing for the second to take. A branch with no rows is
          never computed.
        </p>
      </Section>

      <Section id="projection" title="Pack light">
        <p>
          Some engines have no masks. They hand a branch its rows by copying them into a smaller batch, column
          by column. But this CASE reads only two of the four columns, so it pays to set the others aside
          first. That is a <dfn>projection</dfn>.
        </p>
        <Live>
          <StepFigure
            figure="projection"
            name="A branch's copies"
            Control={Choice}
            controlLabel="What is copied"
          />
        </Live>
        <p>
          Here that halves what each branch is handed. On a table of a hundred columns, 98 would stay at home.
          The number after <code>@</code> is a column's position, so the CASE is rewritten to match.
        </p>
      </Section>

      <Section id="simd" title="Four rows in one instruction">
        <p>
          Arrays have one more gift. A processor can load 128 bits into a register, treat them as several
          numbers side by side, in <dfn>lanes</dfn>, and multiply them all with one instruction. This is{" "}
          <dfn>SIMD</dfn>: single instruction, multiple data.
        </p>
        <Live>
          <StepFigure
            figure="lanes"
            name="SIMD lanes"
            Control={Choice}
            controlLabel="Lanes"
            initial={2}
            playsTurns
          />
        </Live>
        <p>
          Narrower numbers make more lanes. These columns are 64-bit integers, but the engine has seen that
          their values are small, and so it can use 32.
        </p>
      </Section>

      <Section id="hashing" title="A hash table, in bulk">
        <p>
          GROUP BY must find each row's group among all those seen so far. A <dfn>hash table</dfn> does that
          without searching, by working out from the key where to look. Even this is done a batch at a time:
          each step is one loop.
        </p>
        <Live>
          <StepFigure figure="hashing" name="A hash table" Control={Choice} controlLabel="Step" />
        </Live>
        <p>
          When two keys pick the same slot, only the unlucky rows go round again. A join works in much the
          same way: one table is stored by its key, and the other's batches look it up.
        </p>
      </Section>

      <Section id="race" title="Now race them">
        <p>
          This query uses most of what you have seen, on {formatCount(RACE.rowCount)} orders. This time
          nothing is modelled: the clock is real, and the machine is yours.
        </p>
        <Live>
          <RaceFigure />
        </Live>
        <p>
          The first runner is an interpreter in plain JavaScript, so its language handicaps it too. The other
          three are one and the same engine, given only a different size of batch.
        </p>
      </Section>

      <Section id="next" title="Your turn">
        <p>
          The playground takes any query of yours apart in the same way, as Hive, Druid, DataFusion or DuckDB
          would run it. The lessons go deeper, and ask you to predict before they show.
        </p>
        <p className="tour-ways">
          <button type="button" className="button primary" onClick={() => showTab("query")}>
            Go to the playground
          </button>
          <button type="button" className="button" onClick={() => showTab("lessons")}>
            Take the lessons
          </button>
          <CopyButton label="Copy a link to this tour" text={new URL("#tour", location.href).href} />
        </p>
      </Section>
    </main>
  );
}

interface SectionProps {
  readonly id: string;
  readonly title: string;
  readonly children: ReactNode;
}

function Section({ id, title, children }: SectionProps) {
  return (
    <section id={`tour/${id}`} tabIndex={-1}>
      <h3>
        <a className="heading-link" href={`#tour/${id}`}>
          {title}
        </a>
      </h3>
      {children}
    </section>
  );
}

function Live({ children }: { readonly children: ReactNode }) {
  return <Boundary name="this figure">{children}</Boundary>;
}
