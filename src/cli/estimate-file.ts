import type { Item } from "../items/item.js";
import type { Evaluation } from "../reports/accuracy/evaluation.js";
import type { Report } from "../reports/report.js";
import { problemsText, reportText } from "../reports/terminal.js";
import { readInput } from "./input.js";
import { exitStatus, print } from "./output.js";
import { wishesIn, type RunFlags } from "./run-flags.js";
import { TerminalSession } from "./terminal-session.js";

/** How a run is compared with the file's observed results. */
export interface Comparison {
  /** Called before any model is. Throws a `UserError` when the items cannot be compared. */
  check(items: Item[]): void;
  evaluate(report: Report, asRead: Item[]): Evaluation;
}

/** Reads a file, has its items sat, and reports: the whole of `estimate` and, with a comparison, of `evaluate`. */
export async function estimateFile(file: string, flags: RunFlags, comparison?: Comparison): Promise<void> {
  const session = new TerminalSession();
  const reading = await readInput(file);
  if (reading.items.length === 0) {
    const { problems } = reading;
    const nothing = { run: { id: null, models: [], requests: 0 }, items: [], problems, accuracy: comparison && null };
    print(flags.json, nothing, () => problemsText(problems));
    process.exitCode = 1;
    return;
  }
  comparison?.check(reading.items);

  const folder = flags.out === undefined ? undefined : { path: flags.out, ...(await import("./out-folder.js")) };
  await folder?.prepareFolder(folder.path);
  const plan = await session.plan(reading, wishesIn(flags));
  await session.confirm([plan], flags.yes);
  const { report, stopped } = await session.run(plan);
  const { runner, draw } = session.parts;
  runner.store.runs.keepPredictions(report.run.id, report.items);

  const evaluation = comparison?.evaluate(report, reading.items);
  const whole = { ...report, accuracy: evaluation?.accuracy };
  if (folder) {
    const more = evaluation && { charts: evaluation.charts, section: await evaluation.section(draw) };
    await folder.writeFolder(folder.path, whole, plan.items, draw, more);
  }
  if (stopped && flags.json) console.error(stopped.message);
  print(flags.json, whole, () => [reportText(report), evaluation?.text].filter(Boolean).join("\n\n"));
  process.exitCode = exitStatus(report.problems, stopped);
}
