import type { Command } from "commander";

export function registerServe(program: Command): void {
  program
    .command("serve")
    .description("run the Slack bot; with no Slack token, a local playground")
    .action(async () => (await import("../serve.js")).serve());
}
