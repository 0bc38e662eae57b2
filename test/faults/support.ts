import { expect } from "vitest";
import { imagesOf } from "../support/bot.js";
import { ablerWithLevel, gate, levelIn, startEndpoint } from "../support/endpoint.js";

export const patiently = { timeout: 60_000 };

export const cardIn = (slack, ts) =>
  slack.until(() => slack.thread(slack.channel, ts).find((reply) => imagesOf(reply).length === 2));

/** Answers the first 60 students, and holds the rest until `open`. A student is known by the seed of the request. */
export async function startHalfway() {
  const held = gate();
  const students = new Set();
  const again = new Set();
  let opened = false;
  const endpoint = await startEndpoint(async (call) => {
    if (levelIn(call.prompt) < 0) return ablerWithLevel(call);
    // Until then, a second request is a spare for a slow call, and how many of those there are depends on the clock.
    if (opened && students.has(call.seed)) again.add(call.seed);
    if (students.add(call.seed).size > 60) await held.opened;
    return ablerWithLevel(call);
  });
  return {
    endpoint,
    open: () => held.open((opened = true)),
    holding: (calls) => expect.poll(() => students.size, patiently).toBeGreaterThanOrEqual(60 + calls),
    paidTwice: () => again.size,
  };
}

/** Resolves once a started command has logged these words. */
export const logs = ({ output }, words) => expect.poll(() => output.stderr, patiently).toContain(words);

export const linesOf = ({ stderr }) =>
  stderr
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

export async function healthOf(process) {
  await logs(process, "Answering at /health");
  const response = await fetch(`http://127.0.0.1:${linesOf(process.output).find(({ port }) => port).port}/health`);
  return [response.status, await response.json()];
}
