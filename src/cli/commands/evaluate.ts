import type { Command } from "commander";
import { withRunFlags, type RunFlags } from "../run-flags.js";

export function registerEvaluate(program: Command): void {
  const jobs = {
    evaluate: "estimate, and compare with the file's observed results",
    calibrate: "evaluate, and keep the calibration for later estimates",
  };
  for (const job of ["evaluate", "calibrate"] as const) {
    withRunFlags(program.command(job).description(jobs[job])).action(async (file: string, flags: RunFlags) => {
      const { estimateFile } = await import("../estimate-file.js");
      await estimateFile(file, flags, job);
    });
  }
}
