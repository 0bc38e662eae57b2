import { setTimeout as sleep } from "node:timers/promises";
import { UserError } from "../../src/common/user-error.js";
import { estimate, newPlan, newRunner, timed, type Row } from "./rig.js";

const tries = 5;

export async function overtaking(): Promise<Row[]> {
  const runner = newRunner();
  async function medianTime(): Promise<number> {
    const times: number[] = [];
    while (times.length < tries) {
      // Out of step with the batch's rounds, by another amount each time.
      await sleep(240);
      times.push((await timed(() => estimate(runner, newPlan(1)))).seconds);
    }
    return times.sort((a, b) => a - b)[Math.floor(tries / 2)] ?? NaN;
  }

  const idle = await medianTime();
  const halt = new AbortController();
  const batch = runner.run(newPlan(500), { signal: halt.signal });
  await sleep(1000);
  const busy = await medianTime();
  halt.abort(new UserError("stopped", "Measured."));
  if (!(await batch).stopped) throw new Error("The batch ended before the items did.");
  return [
    {
      what: "One item during a batch of 500",
      measured: `${busy.toFixed(2)} s, ${(busy / idle).toFixed(2)} × its ${idle.toFixed(2)} s when idle`,
      target: "2 ×",
      met: busy <= 2 * idle,
    },
  ];
}
