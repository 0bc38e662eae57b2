import { spawn } from "node:child_process";
import type { App } from "@slack/bolt";
import { describe, expect, onTestFinished, test } from "vitest";
import type { SlackStandIn } from "../../src/playground/stand-in.js";
import { mailbox, type Receiver, startBolt, startSlack, words } from "./support.js";

interface Heard {
  event: Record<string, unknown>;
  id: string;
  retry: number;
}

function listen(app: App): () => Promise<Heard> {
  const { put, next } = mailbox<Heard>();
  app.event(/.*/, async ({ event, body, context }) => {
    put({ event: { ...event }, id: body.event_id, retry: context.retryNum ?? 0 });
  });
  return next;
}

async function start(receiver: Receiver, scopes?: string[]) {
  const { slack, client } = await startSlack({ scopes });
  return { slack, client, hear: listen(await startBolt(slack, receiver)) };
}

describe.each(["socket", "http"] as const)("over %s", (receiver) => {
  test("a mention arrives escaped in text and as typed in rich text", async () => {
    const { slack, hear } = await start(receiver);
    const { ts } = await slack.say({ text: "x < 3 & <!here>" });
    const leaves = [
      { type: "user", user_id: slack.botUserId },
      { type: "text", text: " x < 3 & <!here>" },
    ];
    expect((await hear()).event).toMatchObject({
      type: "app_mention",
      channel: slack.channel,
      user: slack.user,
      ts,
      text: `<@${slack.botUserId}> x &lt; 3 &amp; &lt;!here&gt;`,
      blocks: [{ type: "rich_text", elements: [{ type: "rich_text_section", elements: leaves }] }],
    });
  });

  test("a retry repeats the event's id and counts up", async () => {
    const { slack, hear } = await start(receiver);
    const message = await slack.say({ text: "hello" });
    const first = await hear();
    await slack.redeliver(message);
    await slack.redeliver(message);
    expect([first, await hear(), await hear()]).toEqual([0, 1, 2].map((retry) => ({ ...first, retry })));
  });
});

test.each([
  { duplicate: "mention-first", types: ["app_mention", "message"] },
  { duplicate: "message-first", types: ["message", "app_mention"] },
] as const)("a $duplicate duplicate has one ts and two event ids", async ({ duplicate, types }) => {
  const { slack, hear } = await start("socket");
  const { ts } = await slack.say({ text: "hello", duplicate });
  const [first, second] = [await hear(), await hear()];
  expect([first.event, second.event]).toMatchObject(types.map((type) => ({ type, ts })));
  expect(first.id).not.toBe(second.id);
});

test("formatting and lists are flattened in text", async () => {
  const { slack, hear } = await start("socket");
  await slack.say({
    richText: [
      { type: "rich_text_section", elements: [{ type: "text", text: "Pick", style: { bold: true } }] },
      { type: "rich_text_list", style: "ordered", offset: 4, elements: [words("five"), words("six")] },
      { type: "rich_text_list", style: "bullet", indent: 1, elements: [words("inner")] },
      { type: "rich_text_quote", elements: [{ type: "link", url: "https://example.com/?a&b", text: "source" }] },
      { type: "rich_text_preformatted", elements: [{ type: "text", text: "1 > 0" }] },
    ],
  });
  expect(String((await hear()).event.text).split("\n")).toEqual([
    `<@${slack.botUserId}> *Pick*`,
    "5. five",
    "6. six",
    "    ◦ inner",
    "&gt; <https://example.com/?a&amp;b|source>",
    "```1 &gt; 0```",
  ]);
});

test("a direct message has its table in attachments and its file under file_share", async () => {
  const { slack, hear } = await start("socket");
  await slack.say({ channel: slack.directChannel(), table: [["stem"]], files: [{ name: "a.csv", content: "1,2" }] });
  expect((await hear()).event).toMatchObject({
    type: "message",
    channel_type: "im",
    subtype: "file_share",
    text: "",
    attachments: [{ blocks: [{ type: "table", rows: [[{ type: "raw_text", text: "stem" }]] }] }],
    files: [{ name: "a.csv", mimetype: "text/csv", size: 3 }],
  });
});

test.each<{ name: string; draft: (slack: SlackStandIn) => object; scopes?: string[] }>([
  { name: "a message without a mention", draft: () => ({ mention: false }) },
  { name: "a channel that it is not in", draft: (slack) => ({ channel: slack.addChannel({ member: false }) }) },
  {
    name: "a direct message without im:history",
    draft: (slack) => ({ channel: slack.directChannel() }),
    scopes: ["app_mentions:read"],
  },
])("the bot hears nothing of $name", async ({ draft, scopes }) => {
  const { slack, hear } = await start("socket", scopes);
  await slack.say({ text: "unheard", ...draft(slack) });
  const { ts } = await slack.say({ text: "heard", botId: "B0OTHER" });
  expect((await hear()).event).toMatchObject({ ts, bot_id: "B0OTHER" });
});

test("an edit is a second mention in a channel, and message_changed in a direct channel", async () => {
  const { slack, hear } = await start("socket");
  const mention = await slack.say({ text: "old" });
  await hear();
  await slack.edit(mention, "new");
  expect((await hear()).event).toMatchObject({
    type: "app_mention",
    ts: mention.ts,
    text: `<@${slack.botUserId}> new`,
    edited: { user: slack.user },
  });

  const direct = await slack.say({ channel: slack.directChannel(), text: "old" });
  await hear();
  await slack.edit(direct, "new");
  expect((await hear()).event).toMatchObject({
    subtype: "message_changed",
    message: { ts: direct.ts, text: "new" },
    previous_message: { text: "old" },
  });
});

test("the bot hears its own posts and edits in a direct channel only", async () => {
  const { slack, client, hear } = await start("socket");
  const { bot_id } = await client.auth.test();
  await client.chat.postMessage({ channel: slack.channel, text: "unheard" });
  const { channel = "", ts = "" } = await client.chat.postMessage({ channel: slack.user, text: "reading" });
  await client.chat.update({ channel, ts, text: "done" });
  expect([(await hear()).event, (await hear()).event]).toMatchObject([
    { channel: slack.directChannel(), bot_id, text: "reading" },
    { subtype: "message_changed", message: { bot_id, text: "done" } },
  ]);
});

test("after the socket is dropped, an event waits until Bolt reconnects", async () => {
  const { slack, hear } = await start("socket");
  slack.dropSocket();
  const { ts } = await slack.say({ text: "hello" });
  expect((await hear()).event.ts).toBe(ts);
  expect(slack.calls.filter(({ method }) => method === "apps.connections.open")).toHaveLength(2);
});

test("a bot that dies before its ack gets a retry when it is started again", async () => {
  const { slack } = await startSlack();
  const bot = (listener: string): void => {
    const script = `
      const { env } = process;
      const app = new (require("@slack/bolt").App)({
        token: env.SLACK_BOT_TOKEN, appToken: env.SLACK_APP_TOKEN, socketMode: true,
        clientOptions: { slackApiUrl: env.SLACK_API_URL },
      });
      ${listener};
      app.start();`;
    const child = spawn(process.execPath, ["-e", script], { env: slack.env, stdio: "ignore" });
    onTestFinished(() => void child.kill());
  };
  bot(`app.receiver.client.on("app_mention", () => process.exit())`);
  await slack.connected();
  const said = slack.say({ text: "hello" });
  bot(`app.event("app_mention", ({ say, context }) => say("retry " + context.retryNum))`);
  await said;
  await slack.connected();
  expect(await slack.until(() => slack.messages(slack.channel)[0]?.text)).toBe("retry 1");
});

test("a receiver with another signing secret refuses the event", async () => {
  const { slack } = await startSlack();
  await startBolt(slack, "http", "another secret");
  await expect(slack.say({ text: "hello" })).rejects.toThrow("status 401");
});

test("deliverTo takes only a loopback URL", async () => {
  const { slack } = await startSlack();
  expect(() => slack.deliverTo("https://bot.invalid/slack/events")).toThrow("only to this machine");
});
