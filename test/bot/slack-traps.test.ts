import { expect, test } from "vitest";
import { askRibbon, imagesOf, ribbonText, startWorkspace, textOf } from "../support/bot.js";

const fewScopes = ["app_mentions:read", "chat:write", "commands", "im:history", "im:write"];

test.each(["mention-first", "message-first"])(
  "a mention that comes twice (%s), again and edited is answered once",
  async (duplicate) => {
    const { slack, settled, endpoint } = await startWorkspace();
    const message = await slack.say({ text: askRibbon, duplicate });
    await slack.redeliver(message);
    await slack.edit(message, askRibbon.replace("45 cm", "46 cm"));
    await settled();
    expect(slack.messages(slack.channel).map(({ text }) => text.split("\n")[0])).toEqual([
      "Easy (provisional) · the simulated class scored 75%",
    ]);
    expect(endpoint.requests).toHaveLength(101);
  },
);

test("a direct message is answered, but not another bot's, an edit, or the bot's own", async () => {
  const { slack, ask, settled } = await startWorkspace();
  const channel = slack.directChannel();
  await slack.say({ channel, text: "help", botId: "B0OTHER" });
  const message = await slack.say({ channel, text: askRibbon });
  await slack.edit(message, "help");
  await settled();
  await ask({ channel, text: "thanks" });
  expect(slack.messages(channel).map(({ text }) => text.slice(0, 7))).toEqual(["Easy (p", "You're "]);
});

test("a fresh upload that Slack refuses at first is shown after a wait", async () => {
  const { slack, ask } = await startWorkspace();
  slack.uploadRace = { refusals: 1 };
  const card = await ask(askRibbon);
  expect(imagesOf(card)).toHaveLength(2);
  expect(slack.messages(slack.channel)).toHaveLength(1);
  expect(slack.calls.some(({ error }) => error === "invalid_blocks")).toBe(true);
});

test("charts that Slack never takes into the card are shared in the thread", async () => {
  const { slack, ask, filesBy } = await startWorkspace();
  slack.uploadRace = { refusals: Infinity };
  const card = await ask(askRibbon);
  expect(textOf(card)).toContain("scored 75%");
  expect(Object.keys(filesBy(card))).toEqual(["by-level.png", "by-name.png"]);
});

test("missing scopes are named, and the rest still works", async () => {
  const { slack, ask } = await startWorkspace({ scopes: fewScopes });
  expect(textOf(await ask(askRibbon))).toMatch(/scored 75%[^]*files:write/);
  expect(textOf(await ask({ files: [{ name: "item.txt", content: ribbonText }] }))).toContain("files:read");
  const parent = await slack.say({ text: ribbonText, mention: false });
  expect(textOf(await ask({ threadTs: parent.ts, text: "how hard is this?" }))).toContain(
    "Paste the item with your mention",
  );
});

test("a deleted file is said to be so", async () => {
  const { ask } = await startWorkspace();
  expect(textOf(await ask({ files: [{ name: "x.csv", content: "", mode: "tombstone" }] }))).toContain(
    "It has been deleted",
  );
});

test.each([
  ["chat.update", { status: 429, retryAfter: 1 }, 2],
  ["chat.update", { status: 500 }, 3],
  ["chat.update", { status: 500 }, 7],
  ["chat.postMessage", { status: 429, retryAfter: 1 }, 1],
  ["chat.postMessage", { status: 500, afterEffect: true }, 1],
  ["chat.postMessage", { status: 500 }, 6],
  ["files.getUploadURLExternal", { status: 500 }, 2],
])("when %s answers %j %d times, there is still one card, and it comes last", async (method, fault, times) => {
  const { slack, ask, endpoint } = await startWorkspace();
  slack.failNext(method, fault, times);
  const card = await ask(askRibbon);
  expect(slack.messages(slack.channel)).toEqual([card]);
  expect(card.text).toContain("scored 75%");
  expect(imagesOf(card)).toHaveLength(2);
  expect(endpoint.requests).toHaveLength(101);
});

test("a layout that Slack refuses leaves the answer as text", async () => {
  const { slack, ask } = await startWorkspace();
  slack.failNext("chat.postMessage", { error: "invalid_blocks" });
  const reply = await ask("help");
  expect(reply.blocks).toEqual([]);
  expect(reply.text).toContain("Paste an item");
});

test("where the bot cannot post, it says so and answers in a direct message", async () => {
  const { slack, replyTo, followUp } = await startWorkspace();
  const channel = slack.addChannel({ member: false });
  const draft = await slack.say({ channel, text: askRibbon, mention: false });
  const card = await replyTo(() => slack.shortcut(draft, "check_message"), slack.directChannel());
  expect(textOf(card)).toMatch(new RegExp(`scored 75%[^]*I cannot post in <#${channel}>`));
  expect(textOf(await followUp(card, "key is A"))).toContain("scored 25%");
});

test("the longest item that can be read still fits a card and its form", async () => {
  const { slack, ask, form } = await startWorkspace({ script: () => "Answer: B" });
  const options = Array.from({ length: 10 }, (_, index) => `${index} ${"<&> ".repeat(120)}`);
  const item = {
    stem: `${"A long & winding story. ".repeat(180)}Which?`,
    passage: "Once. ".repeat(5000),
    options,
    key: "J",
    grade: 8,
  };
  const card = await ask({ files: [{ name: "long.json", content: JSON.stringify([item]) }] });
  expect(textOf(card)).toContain("✓ key");
  expect(Object.keys((await form(card, "fix")).initialValues)).toEqual(["key", "grade"]);
  expect(slack.calls.filter(({ error }) => error)).toEqual([]);
});

test("a bad key stops the run with the provider's reason, and the same reply can try again", async () => {
  const { slack, ask, endpoint, settled } = await startWorkspace({
    script: () => ({ status: 401, body: { error: { message: "Key revoked" } } }),
  });
  const reply = await ask(askRibbon);
  expect(textOf(reply)).toContain('answered 401: "Key revoked". Check ITEMPILOT_API_KEY.');
  endpoint.script = () => "Answer: B";
  await slack.click(reply, "go_on");
  await settled();
  expect(slack.messages(slack.channel)).toEqual([reply]);
  expect(reply.text).toContain("scored 100%");
});
