import type { Command } from "commander";
import { print } from "../output.js";

export function registerDoctor(program: Command): void {
  program
    .command("doctor")
    .description("check the settings, the store, the models, Slack and Redis, and say how to mend each fault")
    .option("--json", "print one JSON document")
    .action(async ({ json }: { json?: boolean }) => {
      const checks = await (await import("../doctor.js")).examine();
      const problems = checks.filter(({ ok }) => !ok).map(({ name, message }) => ({ where: name, message }));
      print(json, { checks, problems }, () =>
        checks.map(({ name, ok, message }) => `${ok ? "✓" : "✗"} ${name}: ${message}`).join("\n"),
      );
      process.exitCode = problems.length ? 2 : 0;
    });
}
