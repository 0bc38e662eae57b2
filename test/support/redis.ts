import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { Redis } from "ioredis";
import { pino } from "pino";
import { onTestFinished } from "vitest";
import { Worker } from "../../src/runs/redis/worker.js";
import { temporaryFolder } from "./cli.js";

const installed = spawnSync("redis-server", ["--version"]).status === 0;

export function needsRedis({ skip }) {
  if (!installed) console.warn("Skipped: redis-server is not installed.");
  skip(!installed, "redis-server is not installed");
}

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** A real redis-server of the test's own, on loopback, that keeps nothing on disk unless told to SAVE. */
export async function startRedis({ password = "" } = {}) {
  const [port, folder] = [await freePort(), temporaryFolder()];
  const url = `redis://${password && `:${password}@`}127.0.0.1:${port}`;
  let server, closed;

  async function start() {
    const flags = { port, bind: "127.0.0.1", dir: folder, save: "", requirepass: password };
    server = spawn(
      "redis-server",
      Object.entries(flags).flatMap(([name, value]) => [`--${name}`, String(value)]),
    );
    closed = once(server, "close");
    await new Promise((resolve, reject) => {
      let said = "";
      server.stdout.on("data", (text) => (said += text).includes("Ready to accept") && resolve());
      closed.then(() => reject(new Error(said)));
    });
  }
  const kill = () => (server.kill("SIGKILL"), closed);
  await start();
  onTestFinished(kill);

  async function using(act) {
    const client = new Redis(url);
    return act(client).finally(() => client.disconnect());
  }

  /** Every key and value, as text. */
  const contents = () =>
    using(async (client) => {
      const read = {
        string: ["get"],
        hash: ["hgetall"],
        set: ["smembers"],
        list: ["lrange", 0, -1],
        zset: ["zrange", 0, -1],
      };
      const entries = [];
      for (const key of await client.keys("*")) {
        const [command, ...rest] = read[await client.type(key)] ?? ["exists"];
        entries.push([key, await client[command](key, ...rest)]);
      }
      return JSON.stringify(entries);
    });

  return { url, start, kill, using, contents };
}

/** A real worker in this process. */
export async function startWorker(redis, endpoint, { concurrency = 8, ...models } = {}) {
  const logged = [];
  const worker = await Worker.start({
    url: redis.url,
    concurrency,
    models: { baseUrl: endpoint.url, names: [], directory: "", ...models },
    log: pino({}, { write: (line) => logged.push(line) }),
  });
  onTestFinished(() => worker.stop(0));
  return { worker, logged };
}
