#!/usr/bin/env node
import { Command, InvalidArgumentError, Option } from "commander";
import { DEFAULT_ENGINE, ENGINES } from "../engines/registry.ts";
import { DIALECTS } from "../values/operation.ts";
import { run } from "./run.ts";
import { serve } from "./serve.ts";

function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("It must be a whole number.");
  return Number(text);
}

function addSetting(text: string, settings: Record<string, string> = {}): Record<string, string> {
  const [name, value] = text.split("=");
  if (!value) throw new InvalidArgumentError("It must be NAME=VALUE, such as ifMode=good.");
  return { ...settings, [name]: value };
}

const program = new Command("vectorscope")
  .description("Serves the Vectorscope playground on this machine, and prints its address.")
  .option("--port <number>", "the port to listen on (default: 4173, or any free one)", wholeNumber)
  .action(serve);

program
  .command("run")
  .description("run a query, and print the result as CSV or the steps as text")
  .requiredOption("--sql <text>", "the query; the file is the table t")
  .option("--data <file>", "the file to read")
  .addOption(
    new Option("--engine <name>", "the engine")
      .choices(ENGINES.map(({ id }) => id))
      .default(DEFAULT_ENGINE.id),
  )
  .addOption(
    new Option("--dialect <name>", "whose rules for / and CAST apply").choices(DIALECTS).default(DIALECTS[0]),
  )
  .option("--batch-size <rows>", "rows per batch (default: the engine's own)", wholeNumber)
  .option("--set <name=value>", "an engine's switch, such as ifMode=good; may be repeated", addSetting)
  .option("--trace", "print one batch's steps instead of the result")
  .option("--batch <index>", "the batch to trace, counted from 0", wholeNumber)
  .addOption(
    new Option("--date-order <order>", "how to read 01/02/2024").choices(["day-first", "month-first"]),
  )
  .addOption(new Option("--decimal-mark <mark>", "how to read 1,234 and 1.234").choices(["point", "comma"]))
  .action(run);

// `vectorscope run … | head` is not an error.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  process.exit();
});

await program.parseAsync();
