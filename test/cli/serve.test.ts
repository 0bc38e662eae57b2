import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:net";
import { expect, test } from "vitest";
import { askRibbon, imagesOf, startSlack, textOf } from "../support/bot.js";
import { commandLine, onEndpoint } from "../support/cli.js";
import { ablerWithLevel, gate, levelIn, startEndpoint } from "../support/endpoint.js";

const manifest = JSON.parse(readFileSync(new URL("../../slack-manifest.json", import.meta.url), "utf8"));
const patiently = { timeout: 60_000 };
const cardIn = (slack, ts) =>
  slack.until(() => slack.thread(slack.channel, ts).find((reply) => imagesOf(reply).length === 2));

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

test.each(["SIGKILL", "SIGTERM"])(
  "after %s in mid-run, serve finishes the run and updates the same reply",
  async (signal) => {
    const held = gate();
    const endpoint = await startEndpoint(
      async (call) => (levelIn(call.prompt) > 1 && (await held.opened), ablerWithLevel(call)),
    );
    const slack = await startSlack({ scopes: manifest.oauth_config.scopes.bot });
    const { start } = commandLine({ ...onEndpoint(endpoint), ...slack.env });
    const first = start(["serve"]);
    await slack.connected();
    const { ts } = await slack.say({ text: askRibbon });
    const reply = await slack.until(() =>
      slack.thread(slack.channel, ts).find(({ text }) => text.includes("61 of 100")),
    );
    first.child.kill(signal);
    const { status, stderr } = await first.ended;
    expect(status).toBe(signal === "SIGTERM" ? 0 : null);
    expect(stderr).not.toContain("ribbon");

    const before = endpoint.requests.length;
    held.open();
    start(["serve"]);
    expect(await cardIn(slack, ts)).toBe(reply);
    expect(slack.messages(slack.channel)).toEqual([reply]);
    expect(textOf(reply)).toMatch(/scored 75%[^]*100 answered/);
    expect(endpoint.requests.length - before).toBe(40);
  },
);

test("with a signing secret, events come over HTTP, and unsigned ones are refused", async () => {
  const slack = await startSlack();
  const url = `http://127.0.0.1:${await freePort()}/slack/events`;
  const settings = { ...onEndpoint(await startEndpoint()), ...slack.env, SLACK_APP_TOKEN: "", PORT: new URL(url).port };
  const { output } = commandLine(settings).start(["serve"]);
  await expect.poll(() => output.stdout, patiently).toContain("/slack/events");
  slack.deliverTo(url);
  const { ts } = await slack.say({ text: askRibbon });
  expect(textOf(await cardIn(slack, ts))).toContain("scored 75%");
  expect(
    (await fetch(url, { method: "POST", headers: { "content-type": "application/json" }, body: "{}" })).status,
  ).toBe(401);
});

test("with no Slack token, it serves the playground on loopback", async () => {
  const { output } = commandLine({ PORT: "0" }).start(["serve"]);
  await expect.poll(() => output.stdout, patiently).toMatch(/playground: http:\/\/127\.0\.0\.1:\d+/);
  expect(await (await fetch(/http\S+/.exec(output.stdout)[0])).text()).toMatch(/local playground/i);
});

test.each([
  [{ SLACK_BOT_TOKEN: "xoxb-wrong" }, "Slack refused SLACK_BOT_TOKEN (invalid_auth)"],
  [{ SLACK_APP_TOKEN: "xapp-wrong" }, "Slack refused SLACK_APP_TOKEN (invalid_auth)"],
  [{ SLACK_BOT_TOKEN: "" }, "SLACK_BOT_TOKEN is not set"],
  [{ SLACK_APP_TOKEN: "", SLACK_SIGNING_SECRET: "" }, "Set SLACK_APP_TOKEN for Socket Mode"],
])("%j ends with status 2 and the mend", async (env, message) => {
  const { status, stderr } = await commandLine((await startSlack()).env).run(["serve"], { env });
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});
