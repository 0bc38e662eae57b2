import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer, type AddressInfo } from "node:net";
import { RedisQueue } from "../../src/runs/redis/redis-queue.js";
import { command, estimate, newFolder, newPlan, newRunner, says, settings, start, timed, type Row } from "./rig.js";

const what = "Three workers against one";

async function startRedis(): Promise<string> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  await says(start("redis-server", ["--port", String(port), "--bind", "127.0.0.1", "--save", ""]), /Ready to accept/);
  return `redis://127.0.0.1:${port}`;
}

/** Each worker has the default 8 calls in flight, so that the endpoint's latency is the bound and not the processor. */
export async function workers(itemsEach: number): Promise<Row[]> {
  if (spawnSync("redis-server", ["--version"]).status !== 0)
    return [{ what, measured: "skipped: redis-server is not installed" }];
  const url = await startRedis();
  const runner = newRunner(new RedisQueue(url, console.error));

  let running = 0;
  async function callsASecond(wanted: number): Promise<number> {
    const env = { ...settings, REDIS_URL: url, ITEMPILOT_HOME: newFolder() };
    for (; running < wanted; running++) await says(start(process.execPath, [command, "worker"], env), /Taking calls/);
    // A worker loads its model client at its first call.
    await estimate(runner, newPlan(wanted));
    const items = itemsEach * wanted;
    return (items * 100) / (await timed(() => estimate(runner, newPlan(items)))).seconds;
  }
  const [one, three] = [await callsASecond(1), await callsASecond(3)];
  const measured = `${three.toFixed(0)} calls a second, ${(three / one).toFixed(2)} × ${one.toFixed(0)}`;
  return [{ what, measured, target: "2.5 ×", met: three >= 2.5 * one }];
}
