import type { Command } from "commander";
import { withRunFlags, type RunFlags } from "../run-flags.js";

export function registerEstimate(program: Command): void {
  withRunFlags(program.command("estimate").description("predict how hard a file's items are")).action(estimate);
}

async function estimate(file: string, flags: RunFlags): Promise<void> {
  const { estimateFile } = await import("../estimate-file.js");
  await estimateFile(file, flags);
}
