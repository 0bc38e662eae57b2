import type { Command } from "commander";

export function registerWorker(program: Command): void {
  program
    .command("worker")
    .description("make the model calls that serve and estimate leave in Redis")
    .action(async () => (await import("../worker.js")).work());
}
