import type { Command } from "commander";
import { exitStatus, print } from "../output.js";

export function registerRead(program: Command): void {
  program
    .command("read")
    .description("show how a file's items are read, with no model call")
    .argument("<file>", "text, a table, a document or an exchange format; - is standard input")
    .option("--json", "print one JSON document")
    .action(async (file: string, { json }: { json?: boolean }) => {
      const { readInput } = await import("../input.js");
      const { readingText } = await import("../../reports/terminal.js");
      const reading = await readInput(file);
      print(json, reading, () => readingText(reading));
      process.exitCode = exitStatus(reading.problems);
    });
}
