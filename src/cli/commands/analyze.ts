import { readFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import type { Command } from "commander";
import { messageOf, UserError } from "../../common/user-error.js";
import { defaultThresholds, type Thresholds } from "../../responses/flags.js";
import { FileFault, type ReadOptions } from "../../responses/responses.js";
import { print } from "../output.js";

type Options = ReadOptions & Thresholds & { json?: boolean };

export function registerAnalyze(program: Command): void {
  const { tooEasy, tooHard, deadDistractor } = defaultThresholds;
  program
    .command("analyze")
    .description("item analysis of real students' responses; calls no model")
    .argument("<file>", "CSV with a column per item, a row per student, blank for not given; - is standard input")
    .option("--key <answers>", "score the options chosen against these, one per item: B,D,A or BDA")
    .option("--group <column>", "add DIF between the groups in this column")
    .option("--focal <value>", "the focal group's value in that column")
    .option("--reference <value>", "the reference group's value (default: every other)")
    .option("--items <columns>", "the columns that are items: q1,q2 or q1:q20 (default: told from the file)", joined)
    .option("--ignore <columns>", "columns that are not items", joined)
    .option("--omitted <codes>", "codes for an item left out, scored wrong: 8,X", joined)
    .option("--not-given <codes>", "codes for an item not given, treated as missing: 9,-99", joined)
    .option("--blank-is-wrong", "a blank is an item left out, not one not given")
    .option("--too-easy <percent>", "flag an item surely above this percent correct", percent, tooEasy)
    .option("--too-hard <percent>", "flag an item surely under this percent correct", percent, tooHard)
    .option(
      "--dead-distractor <percent>",
      "flag a distractor whose share is surely under this",
      percent,
      deadDistractor,
    )
    .option("--json", "print one JSON document")
    .action((file: string, _: unknown, command: Command) => run(file, command.optsWithGlobals<Options>()));
}

async function run(file: string, options: Options): Promise<void> {
  const [{ readResponses }, { analyze }, { analysisText }] = await Promise.all([
    import("../../responses/read-responses.js"),
    import("../../responses/analyze.js"),
    import("../../responses/analysis-text.js"),
  ]);
  try {
    const analysis = analyze(readResponses(await bytesOf(file), options), options);
    print(options.json, { ...analysis, problems: [] }, () => analysisText(analysis));
  } catch (error) {
    if (!(error instanceof FileFault)) throw error;
    const { where, message } = error;
    process.exitCode = 1;
    const failure = { alpha: null, abilityVariance: null, items: [], problems: [{ where, message }] };
    if (options.json) console.log(JSON.stringify(failure, null, 2));
    console.error(`${where === "file" ? file : `${file}, ${where}`}: ${message}`);
  }
}

async function bytesOf(file: string): Promise<Uint8Array> {
  try {
    return await (file === "-" ? buffer(process.stdin) : readFile(file));
  } catch (error) {
    throw new FileFault("file", `The file could not be opened (${messageOf(error)}). Check its path.`);
  }
}

/** A repeated list option adds to the list, where by default it would replace it. */
function joined(value: string, earlier: string | undefined): string {
  return earlier === undefined ? value : `${earlier},${value}`;
}

function percent(text: string): number {
  const value = Number(/^(\d+(?:\.\d+)?)%?$/.exec(text)?.[1]);
  // 0.95 is far likelier a proportion than a threshold of under one percent.
  if (value === 0 || (value >= 1 && value <= 100)) return value;
  throw new UserError("bad_threshold", `"${text}" is not a threshold. Give a percent from 1 to 100, such as 95, or 0.`);
}
