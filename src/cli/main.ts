#!/usr/bin/env node
import { Command, InvalidArgumentError, Option } from "commander";
import { DIALECT_IDS } from "../dialects/dialect.ts";
import { DEFAULT_DIALECT } from "../dialects/index.ts";
import { CATALOG, DEFAULT_ENGINE } from "../engines/catalog.ts";
import { TEXT_FORMATS } from "../io/options.ts";
import { fail, systemMessage } from "./fail.ts";
import { FORMATS, run } from "./run.ts";

function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("It must be a whole number.");
  return Number(text);
}

/** A tab is hard to type in a shell. */
function delimiter(text: string): string {
  return text === "tab" || text === "\\t" ? "\t" : text;
}

/** Gathers a repeated NAME=VALUE option. The name may itself contain `=`. */
function pairs(example: string) {
  return (text: string, earlier: Record<string, string> = {}): Record<string, string> => {
    const [, name, value] = /^(.+)=([^=]+)$/s.exec(text) ?? [];
    if (!value) throw new InvalidArgumentError(`It must be NAME=VALUE, such as ${example}.`);
    return { ...earlier, [name]: value };
  };
}

const program = new Command("vectorscope")
  .description("Serves the Vectorscope playground on this machine, and prints its address.")
  .option("--port <number>", "the port to listen on (default: 4173, or any free one)", wholeNumber)
  .action(async (flags) => (await import("./serve.ts")).serve(flags));

program
  .command("run")
  .description("run a query, and print the result as CSV or the steps as text")
  .option("--sql <text>", "the query; a lone table answers to any name")
  .option(
    "--data <file>",
    "CSV, TSV, JSON, JSON Lines, Arrow or Parquet, gzipped or not; - for standard input. Repeat it for several tables, each named after its file, or as NAME=FILE",
    (file: string, earlier: string[] = []) => [...earlier, file],
  )
  .option("--scenario <file>", "a saved scenario, whose tables, SQL and switches are the defaults")
  .addOption(
    new Option("--engine <name>", `whose steps to take, by default ${DEFAULT_ENGINE}`).choices(
      CATALOG.map(({ id }) => id),
    ),
  )
  .addOption(
    new Option("--dialect <name>", `whose answers to give, by default ${DEFAULT_DIALECT.id}`).choices(
      DIALECT_IDS,
    ),
  )
  .option("--now <timestamp>", "what now() gives (default: the time in UTC)")
  .option("--batch-size <rows>", "rows per batch (default: the engine's own)", wholeNumber)
  .option(
    "--set <name=value>",
    "an engine's switch, such as ifMode=good; may be repeated",
    pairs("ifMode=good"),
  )
  .option("--replay <id...>", "real bugs to switch on, such as HIVE-17682")
  .option("--trace", "print one batch's steps instead of the result")
  .option("--pipeline <index>", "the pipeline to trace, counted from 0", wholeNumber)
  .option("--batch <index>", "the batch to trace, counted from 0", wholeNumber)
  .addOption(
    new Option("--format <name>", "csv or arrow for a result; text, markdown or json for steps").choices(
      FORMATS,
    ),
  )
  .option("--verbatim", "in CSV, put no apostrophe before text that a spreadsheet would run as a formula")
  .optionsGroup("Reading the file:")
  .option(
    "--type <column=type>",
    "a column's type, such as zip=VARCHAR, or people.zip=VARCHAR with several files; may be repeated",
    pairs("zip=VARCHAR"),
  )
  .addOption(
    new Option("--date-order <order>", "how to read 01/02/2024").choices(["day-first", "month-first"]),
  )
  .addOption(new Option("--decimal-mark <mark>", "how to read 1,234 and 1.234").choices(["point", "comma"]))
  .option(
    "--delimiter <character>",
    "what separates fields: one character, tab, or none (default: found from the file)",
    delimiter,
  )
  .option("--header-row <number>", "the row of column names, counted from 1; 0 for none", wholeNumber)
  .option("--null-text <text>", "how the file writes NULL, such as NULL or \\N")
  .option("--encoding <name>", "the text's encoding, such as windows-1252 or utf-16le (default: UTF-8)")
  .addOption(
    new Option("--input-format <name>", "what the text is, whatever the file is called").choices(
      TEXT_FORMATS,
    ),
  )
  .action(run);

program
  .command("explain")
  .description("find the CASEs, filters and queries in any SQL, and run each on rows made for it")
  .argument("<file>", "the SQL, with any templates and statements around it; - for standard input")
  .addOption(
    new Option("--dialect <name>", "whose answers to give (default: guessed from the text)").choices(
      DIALECT_IDS,
    ),
  )
  .option("--now <timestamp>", "what now() gives (default: the start of today in UTC)")
  .option("--encoding <name>", "the text's encoding, such as windows-1252 or utf-16le (default: UTF-8)")
  .action(async (file, flags) => (await import("./explain.ts")).explain(file, flags));

// `vectorscope run … | head` is not an error.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") fail(`cannot write the output: ${systemMessage(error)}`);
  process.exit();
});

await program.parseAsync();
