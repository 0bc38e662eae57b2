import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import type { Logger } from "pino";
import { messageOf, UserError } from "../common/user-error.js";

/** Answers 200, or 503 with the code of what `check` threw. Anyone may ask, so it names no address. */
export function healthHandler(check: () => Promise<object>): RequestListener {
  let checking: Promise<[number, object]> | undefined;
  return (_, response) => {
    checking ??= check()
      .then(
        (found): [number, object] => [200, { status: "ok", ...found }],
        (error: unknown): [number, object] => [503, { status: error instanceof UserError ? error.code : "failing" }],
      )
      .finally(() => (checking = undefined));
    void checking.then(([status, body]) =>
      response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body)),
    );
  };
}

export async function redisHealth(
  url: string | undefined,
  { needsWorker = false } = {},
): Promise<{ workers?: number }> {
  if (!url) return {};
  const { checkRedis } = await import("../runs/redis/check.js");
  const { length: workers } = await checkRedis(url, 2000);
  if (needsWorker && workers === 0) throw new UserError("no_worker", "No worker is running.");
  return { workers };
}

/** A port that is taken is no reason to stop: several workers on one machine may share a `.env`. */
export async function serveHealth(port: number | undefined, health: RequestListener, log: Logger): Promise<void> {
  if (port === undefined) return;
  const server = createServer((request, response) => {
    if (request.url?.split("?")[0] === "/health") health(request, response);
    else response.writeHead(404).end();
  });
  await once(server.listen(port), "listening").then(
    () => log.info({ port: (server.address() as AddressInfo).port }, "Answering at /health"),
    (error: unknown) => log.warn({ error: messageOf(error) }, "There is no /health. Give this process another PORT"),
  );
}
