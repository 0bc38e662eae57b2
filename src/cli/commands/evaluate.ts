import type { Command } from "commander";
import { withRunFlags, type RunFlags } from "../run-flags.js";

export function registerEvaluate(program: Command): void {
  const command = program.command("evaluate").description("estimate, and compare with the file's observed results");
  withRunFlags(command).action(evaluate);
}

async function evaluate(file: string, flags: RunFlags): Promise<void> {
  const { estimateFile } = await import("../estimate-file.js");
  const { evaluationOf } = await import("../../reports/accuracy/evaluation.js");
  const { requireObserved } = await import("../../reports/accuracy/observed.js");
  await estimateFile(file, flags, { check: requireObserved, evaluate: evaluationOf });
}
