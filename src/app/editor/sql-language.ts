/** Colours, completion and hover for our SQL. All three read the same catalog as the binder. */

import { lackIn, rulesIn } from "../../analysis/dialects/meaning.ts";
import type { Inspection } from "../../analysis/inspect.ts";
import type { DialectId } from "../../dialects/dialect.ts";
import { DIALECTS } from "../../dialects/index.ts";
import { spellingIn } from "../../dialects/missing.ts";
import { documentationOf, FUNCTION_NAMES } from "../../sql/catalog.ts";
import { OTHER_KEYWORDS, RESERVED } from "../../sql/keywords.ts";
import { quoteName } from "../../sql/quoting.ts";
import { DEFAULT_TABLE } from "../../table/names.ts";
import { NARROW_TYPE_NAMES } from "../../values/cast-target.ts";
import { TYPE_SPELLINGS } from "../../values/parse-type.ts";
import { typeName } from "../../values/types.ts";
import { listOf, shorten } from "../../values/wording.ts";
import { applyFix } from "../run/apply-fix.ts";
import { describeEffect } from "../run/effect.ts";
import { currentScannedBatch } from "../run/moves.ts";
import { shownSpan, sqlOffset } from "../run/pasted.ts";
import { requestOf, useRuns } from "../run/runs.ts";
import { shownText } from "../run/shown-text.ts";
import { useStore } from "../store.ts";
import { worker } from "../worker/client.ts";
import { codeBlock, monaco, plainText, rangeOf } from "./monaco.ts";

export const SQL_LANGUAGE = "vectorscope-sql";

const { languages } = monaco;
const KEYWORDS = [...RESERVED, ...OTHER_KEYWORDS];
const TYPE_NAMES = [...TYPE_SPELLINGS.map(([, usual]) => usual), ...NARROW_TYPE_NAMES];
const MAX_HOVER_ROWS = 10;

languages.register({ id: SQL_LANGUAGE });

languages.setLanguageConfiguration(SQL_LANGUAGE, {
  comments: { lineComment: "--", blockComment: ["/*", "*/"] },
  wordPattern: /[\p{L}\p{N}_]+/gu,
});

languages.setMonarchTokensProvider(SQL_LANGUAGE, {
  ignoreCase: true,
  keywords: [...KEYWORDS, ...TYPE_NAMES],
  constants: ["NULL", "TRUE", "FALSE", "UNKNOWN"],
  tokenizer: {
    root: [
      [/--.*|\{#.*?#\}/, "comment"],
      [/\{[{%].*?[}%]\}|\$\{.*?\}/, "constant"],
      [/\/\*/, "comment", "@comment"],
      [/'/, "string", "@string"],
      [/"[^"]*"?|`[^`]*`?/, "identifier"],
      [/\w+/, { cases: { "@constants": "constant", "@keywords": "keyword", "@default": "identifier" } }],
    ],
    comment: [
      [/\*\//, "comment", "@pop"],
      [/[^*]+|\*/, "comment"],
    ],
    string: [
      [/[^']+/, "string"],
      [/'/, "string", "@pop"],
    ],
  },
});

/** What a name means, and then what the chosen database makes of it. */
function summaryIn(dialect: DialectId, name: string): string {
  const entry = documentationOf(name);
  if (!entry) return "";
  const lack = lackIn(dialect, entry, name.toLowerCase());
  return [entry.summary, ...(lack ? [lack] : rulesIn(dialect, entry))].join(" ").replaceAll("`", "");
}

/** The quote or comment that is still open at the end of this text. */
function openAt(text: string): string {
  return text.replace(
    /'[^']*'|"[^"]*"|`[^`]*`|--.*\n|\/\*[\s\S]*?\*\/|(['"`][\s\S]*|--.*|\/\*[\s\S]*)$|[^'"`/-]+|./gs,
    "$1",
  );
}

languages.registerCompletionItemProvider(SQL_LANGUAGE, {
  triggerCharacters: ['"'],
  provideCompletionItems(model, position) {
    const offset = model.getOffsetAt(position);
    const open = openAt(model.getValue().slice(0, offset));
    const word = model.getWordUntilPosition(position).word;
    const inName = /^["`]/.test(open);
    if (
      inName ? open.includes("\n") : open !== "" || /^\d/.test(word) || model.getValue()[offset - 1] === '"'
    )
      return { suggestions: [] };

    const range = rangeOf(model, { start: offset - (inName ? open : word).length, end: offset });
    const { CompletionItemKind: Kind } = languages;
    const { sheets, dialect } = useStore.getState().scenario;
    const suggest = (name: string, description: string, kind: monaco.languages.CompletionItemKind) => ({
      label: { label: name, description },
      kind,
      insertText: quoteName(name, DIALECTS[dialect].rules),
      filterText: inName ? open[0] + name : name,
      sortText: `0 ${name}`,
      range,
    });
    if (
      /\b(FROM|JOIN)\s+"?\w*$/i.test(model.getLineContent(position.lineNumber).slice(0, position.column - 1))
    ) {
      // A table's name that is complete as it is must not turn into another on Enter.
      const isComplete = word === DEFAULT_TABLE || sheets.some(({ name }) => name === word);
      return { suggestions: isComplete ? [] : sheets.map(({ name }) => suggest(name, "table", Kind.Struct)) };
    }
    const columns = sheets.flatMap((sheet) =>
      sheet.columns.map(({ column: { name, type } }) =>
        suggest(name, sheets.length > 1 ? `${typeName(type)} in ${sheet.name}` : typeName(type), Kind.Field),
      ),
    );
    if (inName) return { suggestions: columns };

    const words = [...KEYWORDS, ...TYPE_NAMES].map((label) => ({
      label,
      kind: Kind.Keyword,
      insertText: label,
      sortText: `1 ${label}`,
      range,
    }));
    const offered = FUNCTION_NAMES.filter(
      (name) => !KEYWORDS.includes(name.toUpperCase()) && spellingIn(dialect, name) === undefined,
    );
    const functions = offered.map((name) => ({
      label: name,
      kind: Kind.Function,
      detail: documentationOf(name)?.signature,
      documentation: summaryIn(dialect, name),
      insertText: `${name}($0)`,
      insertTextRules: languages.CompletionItemInsertTextRule.InsertAsSnippet,
      sortText: `2 ${name}`,
      range,
    }));
    return { suggestions: [...columns, ...words, ...functions] };
  },
});

function valueTable({ rows }: Inspection, more: number): string {
  const width = String(rows.at(-1)?.row).length;
  const lines = rows.map(({ row, outcome }) => {
    return `row ${String(row).padEnd(width)}  ${outcome.kind === "value" ? shorten(outcome.text.replace(/\s/g, " "), 60) : outcome.kind}`;
  });
  return [...lines, ...(more > 0 && rows.length === MAX_HOVER_ROWS ? ["…"] : [])].join("\n");
}

languages.registerHoverProvider(SQL_LANGUAGE, {
  async provideHover(model, position) {
    const { scenario } = useStore.getState();
    const batch = currentScannedBatch()?.batch ?? 0;
    const { batchSize } = scenario;
    const offset = model.getOffsetAt(position);
    const reply = await worker.inspect(
      requestOf(scenario),
      sqlOffset(scenario, offset) ?? -1,
      batch * batchSize,
      Math.min(batchSize, MAX_HOVER_ROWS),
    );
    // A cell that does not fit its column has no value to show.
    const found = reply.kind === "done" && !useRuns.getState().obstacle ? reply.value : undefined;

    const word = model.getWordAtPosition(position);
    const isCalled =
      word && /^\s*\(/.test(model.getLineContent(position.lineNumber).slice(word.endColumn - 1));
    const entry =
      word &&
      openAt(model.getValue().slice(0, offset)) === "" &&
      (isCalled || RESERVED.has(word.word.toUpperCase())) &&
      documentationOf(word.word);
    const contents = entry
      ? [codeBlock(entry.signature), plainText(summaryIn(scenario.dialect, word.word))]
      : [];
    if (!found) return { contents };

    const source = shorten(scenario.sql.slice(found.span.start, found.span.end).replace(/\s+/g, " "), 48);
    const heading = `${source} : ${found.type}${found.castTo ? `, cast to ${found.castTo}` : ""}`;
    const values = found.rows.length > 0 ? [codeBlock(valueTable(found, batchSize - MAX_HOVER_ROWS))] : [];
    return {
      range: rangeOf(model, shownSpan(scenario, found.span)),
      contents: [codeBlock(heading), ...values, ...contents],
    };
  },
});

const APPLY_FIX = "vectorscope.applyFix";

monaco.editor.registerCommand(APPLY_FIX, (_, sql: string) => applyFix(sql));

languages.registerCodeActionProvider(SQL_LANGUAGE, {
  provideCodeActions(model, range) {
    const { warnings } = useRuns.getState();
    if (!warnings || shownText(warnings.scenario) !== model.getValue()) return undefined;
    const { scenario, found } = warnings;
    const actions = found
      .filter(({ span }) =>
        monaco.Range.areIntersectingOrTouching(rangeOf(model, shownSpan(scenario, span)), range),
      )
      .flatMap(({ fix }) => fix ?? [])
      .map((fix) => {
        const rows =
          fix.changes.length > 0
            ? `: ${listOf(
                fix.changes.map(({ row }) => row),
                5,
              )}`
            : "";
        const title = `${fix.title} (${describeEffect(fix)}${rows})`;
        return { title, kind: "quickfix", command: { id: APPLY_FIX, title, arguments: [fix.sql] } };
      });
    return { actions, dispose: () => {} };
  },
});
