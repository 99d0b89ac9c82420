import { ChevronDown } from "lucide-react";
import { Fragment, useDeferredValue, useState } from "react";
import { plural } from "../../values/wording.ts";
import { useRoute } from "../route.ts";
import { useReading } from "../ui/use-reading.ts";
import { placeOf } from "./help.ts";
import { PAGES } from "./pages.ts";
import { addressOf, type Page } from "./render.ts";
import { search } from "./search.ts";
import { ReplayIt, TryIt } from "./TryIt.tsx";
import "./manual.css";

const MAX_MATCHES = 30;

export default function Manual() {
  const visit = useRoute();
  const [name, slug] = placeOf(visit.path);
  const page = PAGES.find((each) => each.name === name);
  useReading(page?.title ?? "Manual", slug && addressOf(name, slug).slice(1));

  // Following any link ends a search, and folds the contents on a phone.
  const [asked, setAsked] = useState({ visit, question: "", isUnfolded: false });
  const { question, isUnfolded } = asked.visit === visit ? asked : { question: "", isUnfolded: false };
  const sought = useDeferredValue(question).trim();
  return (
    <div className="reading manual">
      <nav className="manual-side" aria-label="Manual">
        <input
          type="search"
          aria-label="Search the manual"
          placeholder="Search the manual"
          value={question}
          onChange={({ target }) => {
            setAsked({ visit, question: target.value, isUnfolded: false });
            scrollTo(0, 0);
          }}
        />
        <button
          type="button"
          className="button manual-unfold"
          aria-expanded={isUnfolded}
          onClick={() => setAsked({ visit, question, isUnfolded: !isUnfolded })}
        >
          Contents <ChevronDown size={15} aria-hidden />
        </button>
        <Contents current={page} slug={slug} />
      </nav>
      <main className="manual-page">
        {question && sought ? (
          <Matches question={sought} />
        ) : page ? (
          <PageView page={page} />
        ) : (
          <Overview missing={name} />
        )}
      </main>
    </div>
  );
}

function topicsOf({ sections }: Page) {
  return sections.filter(({ depth }) => depth === 2);
}

function Contents({ current, slug }: { readonly current?: Page; readonly slug?: string }) {
  return (
    <ul className="manual-contents">
      {PAGES.map((page) => (
        <li key={page.name}>
          <a href={addressOf(page.name)} aria-current={page === current ? "page" : undefined}>
            {page.title}
          </a>
          {page === current && (
            <ul>
              {topicsOf(page).map((topic) => (
                <li key={topic.slug}>
                  <a
                    href={addressOf(page.name, topic.slug)}
                    aria-current={topic.slug === slug ? "location" : undefined}
                  >
                    {topic.heading}
                  </a>
                </li>
              ))}
            </ul>
          )}
        </li>
      ))}
    </ul>
  );
}

function PageView({ page }: { readonly page: Page }) {
  const next = PAGES.at(PAGES.indexOf(page) + 1);
  return (
    <>
      <TryIt page={page.name} />
      <article>
        {page.sections.map(({ slug, heading, html }) => (
          <Fragment key={slug}>
            {/* biome-ignore lint/security/noDangerouslySetInnerHtml: it is our own Markdown, with any HTML in it escaped */}
            <div dangerouslySetInnerHTML={{ __html: html }} />
            {page.name === "replays" && <ReplayIt heading={heading} />}
          </Fragment>
        ))}
      </article>
      {next && (
        <p className="manual-next">
          Next: <a href={addressOf(next.name)}>{next.title}</a>
        </p>
      )}
    </>
  );
}

function Overview({ missing }: { readonly missing?: string }) {
  return (
    <>
      <h2>Manual</h2>
      <p>
        {missing && <strong>There is no page called “{missing}”. </strong>}
        These pages are for looking things up. If vectorized execution is new to you, start with{" "}
        <a href="#tour">the tour</a>.
      </p>
      <ul className="manual-cards">
        {PAGES.map((page) => (
          <li key={page.name}>
            <a href={addressOf(page.name)}>{page.title}</a>
            <p>
              {topicsOf(page)
                .map(({ heading }) => heading)
                .join(" · ")}
            </p>
          </li>
        ))}
      </ul>
    </>
  );
}

function Matches({ question }: { readonly question: string }) {
  const matches = search(PAGES, question);
  return (
    <>
      <h2>Search</h2>
      <p role="status">
        {matches.length === 0
          ? "No section has all of those words."
          : `Found in ${plural(matches.length, "section")}.`}
        {matches.length > MAX_MATCHES && ` These are the best ${MAX_MATCHES}.`}
      </p>
      <ol className="manual-matches">
        {matches.slice(0, MAX_MATCHES).map(({ page, section, excerpt }) => (
          <li key={addressOf(page.name, section.slug)}>
            <a href={addressOf(page.name, section.slug)}>
              {page.title}
              {section.depth > 1 && ` › ${section.heading}`}
            </a>
            <p>
              {excerpt.map((piece, index) => (index % 2 === 0 ? piece : <mark key={index}>{piece}</mark>))}
            </p>
          </li>
        ))}
      </ol>
    </>
  );
}
