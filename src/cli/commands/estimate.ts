import type { Command } from "commander";
import { exitStatus, print } from "../output.js";
import { wishesIn, withRunFlags, type RunFlags } from "../run-flags.js";

export function registerEstimate(program: Command): void {
  withRunFlags(program.command("estimate").description("predict how hard a file's items are")).action(estimate);
}

async function estimate(file: string, flags: RunFlags): Promise<void> {
  const { readInput } = await import("../input.js");
  const { TerminalSession } = await import("../terminal-session.js");
  const { problemsText, reportText } = await import("../../reports/terminal.js");
  const session = new TerminalSession();
  const reading = await readInput(file);
  if (reading.items.length === 0) {
    const { problems } = reading;
    print(flags.json, { run: { id: null, models: [], requests: 0 }, items: [], problems }, () =>
      problemsText(problems),
    );
    process.exitCode = 1;
    return;
  }

  const folder = flags.out === undefined ? undefined : { path: flags.out, ...(await import("../out-folder.js")) };
  await folder?.prepareFolder(folder.path);
  const plan = await session.plan(reading, wishesIn(flags));
  await session.confirm([plan], flags.yes);
  const { report, stopped } = await session.run(plan);
  await folder?.writeFolder(folder.path, report, plan.items, session.parts.draw);
  if (stopped && flags.json) console.error(stopped.message);
  print(flags.json, report, () => reportText(report));
  process.exitCode = exitStatus(report.problems, stopped);
}
