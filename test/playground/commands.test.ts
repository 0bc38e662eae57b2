import type { MessageShortcut, SlashCommand } from "@slack/bolt";
import { describe, expect, test, vi } from "vitest";
import { Workspace } from "../../src/playground/workspace.js";
import { mailbox, plain, section, startBolt, startSlack, words } from "./support.js";

describe.each(["socket", "http"] as const)("over %s", (receiver) => {
  test("a command is flat, escaped text, and can be answered where the bot is no member", async () => {
    const { slack } = await startSlack();
    const commands = mailbox<SlashCommand>();
    (await startBolt(slack, receiver)).command("/itempilot", async ({ ack, command, respond, client }) => {
      await ack();
      await respond("aside");
      await client.views.open({
        trigger_id: command.trigger_id,
        view: { type: "modal", title: plain("Run"), blocks: [] },
      });
      commands.put(command);
    });
    const channel = slack.addChannel({ member: false });
    await slack.command("x < 3 & <!here>", { channel, user: "U0OTHER" });
    expect(await commands.next()).toMatchObject({
      text: "x &lt; 3 &amp; &lt;!here&gt;",
      channel_id: channel,
      user_id: "U0OTHER",
    });
    expect(slack.ephemerals).toMatchObject([{ channel, text: "aside", visibleTo: "U0OTHER" }]);
    expect(slack.openView("U0OTHER")?.title.text).toBe("Run");
  });

  test("the body of a command's ack is shown, and checked like any message", async () => {
    const { slack } = await startSlack();
    const blocks = [section("help")];
    const acks = [
      "words",
      { blocks },
      { text: "aloud", response_type: "in_channel" as const },
      { blocks: [section("")] },
    ];
    (await startBolt(slack, receiver)).command("/itempilot", ({ ack }) => ack(acks.shift()));
    for (let count = 0; count < 3; count++) await slack.command("");
    await expect(slack.command("")).rejects.toThrow("invalid_blocks");
    expect(slack.ephemerals).toMatchObject([{ text: "words", visibleTo: slack.user }, { blocks }]);
    expect(slack.messages(slack.channel)).toMatchObject([{ text: "aloud" }]);
  });

  test("a shortcut carries the whole message, which its response leaves alone", async () => {
    const { slack } = await startSlack();
    const shortcuts = mailbox<MessageShortcut>();
    (await startBolt(slack, receiver)).shortcut<MessageShortcut>("check", async ({ ack, shortcut, respond }) => {
      await ack();
      await respond("checking");
      shortcuts.put(shortcut);
    });
    const files = [{ name: "items.csv", content: "stem" }];
    const message = await slack.say({ text: "2 + 2", mention: false, table: [["stem"]], files });
    await slack.shortcut(message, "check", { user: "U0OTHER" });
    expect(await shortcuts.next()).toMatchObject({
      user: { id: "U0OTHER" },
      channel: { id: slack.channel },
      message: {
        ts: message.ts,
        user: slack.user,
        blocks: [{ elements: [words("2 + 2")] }],
        attachments: [{ blocks: [{ rows: [[{ text: "stem" }]] }] }],
        files: [{ name: "items.csv" }],
      },
    });
    expect([message.text, slack.ephemerals[0]?.text]).toEqual(["2 + 2", "checking"]);
  });
});

test("commands and shortcuts need their scope", async () => {
  const { slack } = await startSlack({ scopes: [] });
  await expect(slack.command("help")).rejects.toThrow("scope commands");
  await expect(slack.shortcut(await slack.say({ text: "a" }), "check")).rejects.toThrow("scope commands");
});

test("a second workspace reuses no trigger id, which the bot's store would take for a repeat", () => {
  const [first, second] = [0, 1].map(() => new Workspace("http://127.0.0.1", []));
  const now = vi
    .spyOn(Date, "now")
    .mockReturnValueOnce(1e12)
    .mockReturnValueOnce(1e12 + 1);
  expect(first.newTrigger("U1")).not.toBe(second.newTrigger("U1"));
  now.mockRestore();
});
