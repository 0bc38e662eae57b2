// An endpoint that answers every request after a fixed wait, in a process of its own. Prints its port.
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

const latencyMs = Number(process.argv[2]);
let [requests, replies] = [0, 0];

const server = createServer({ keepAliveTimeout: 600_000 }, (request, response) => {
  if (request.method === "GET") return void response.end(String(requests));
  requests++;
  void Promise.all([json(request), sleep(latencyMs)]).then(
    ([body]) => {
      const choices = Array.from({ length: (body as { n?: number }).n ?? 1 }, (_, index) => ({
        index,
        message: { role: "assistant", content: `Answer: ${"BABCBDB".charAt(replies++ % 7)}` },
        finish_reason: "stop",
      }));
      const usage = { prompt_tokens: 200, completion_tokens: 4 * choices.length };
      response.setHeader("content-type", "application/json");
      response.end(JSON.stringify({ id: "x", model: "scripted", choices, usage }));
    },
    () => response.destroy(),
  );
}).listen(0, "127.0.0.1", () => console.log(`port ${(server.address() as AddressInfo).port}`));
