import { expect, onTestFinished, test, vi } from "vitest";
import { startSlack } from "./support.js";

const NOW = 1_800_000_000_000;

/** With the date held still. A call gives "ok", or its status and Retry-After. */
async function limited(rateLimits = true) {
  vi.setSystemTime(NOW);
  onTestFinished(() => void vi.useRealTimers());
  const { slack } = await startSlack({ rateLimits });
  const call = async (method: string, args: object, times = 1): Promise<string[]> => {
    const answers = [];
    for (let count = 0; count < times; count++) {
      const body = new URLSearchParams({ token: slack.env.SLACK_BOT_TOKEN, text: "hello", ...args });
      const { ok, status, headers } = await fetch(slack.env.SLACK_API_URL + method, { method: "POST", body });
      answers.push(ok ? "ok" : `${status} after ${headers.get("retry-after")}`);
    }
    return answers;
  };
  return { slack, call, channel: slack.channel };
}

const fine = (times: number): string[] => Array<string>(times).fill("ok");

test("a channel takes a burst of five posts, then one a second", async () => {
  const { slack, call, channel } = await limited();
  expect(await call("chat.postMessage", { channel }, 6)).toEqual([...fine(5), "429 after 1"]);
  expect(slack.calls.at(-1)).toMatchObject({ error: "ratelimited", at: NOW });
  expect(await call("chat.postMessage", { channel: slack.addChannel() })).toEqual(["ok"]);
  slack.advanceClock(1000);
  expect(await call("chat.postMessage", { channel }, 2)).toEqual(["ok", "429 after 1"]);
  expect(slack.messages(channel)).toHaveLength(6);
});

test.each([
  ["chat.update", 50],
  ["chat.postEphemeral", 100],
])("%s takes %i calls a minute", async (method, limit) => {
  const { slack, call, channel } = await limited();
  await call("chat.postMessage", { channel });
  const args = { channel, ts: slack.messages(channel)[0]?.ts, user: slack.user };
  expect(await call(method, args, limit)).toEqual(fine(limit));
  slack.advanceClock(20_000);
  expect(await call(method, args)).toEqual(["429 after 40"]);
  slack.advanceClock(40_000);
  expect(await call(method, args)).toEqual(["ok"]);
});

test("there are no limits unless asked for", async () => {
  const { call, channel } = await limited(false);
  expect(await call("chat.postMessage", { channel }, 10)).toEqual(fine(10));
});
