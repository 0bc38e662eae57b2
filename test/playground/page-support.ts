import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createCanvas } from "@napi-rs/canvas";
import type { App, BlockButtonAction } from "@slack/bolt";
import type { ModalView } from "@slack/types";
import { type Playground, startPlayground } from "../../src/playground/playground.js";
import { onTestFinished } from "vitest";
import { plain, section, words } from "./support.js";

export const chromiumPath = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => [join(folder, "chromium"), join(folder, "chromium-browser")])
  .find(existsSync);

export const examples = [{ label: "A ribbon", text: "A ribbon is 3 m long.\nA) 42 cm\nB) 255 cm" }];

export async function startPage(): Promise<Playground> {
  const playground = await startPlayground({ port: 0, examples });
  onTestFinished(() => playground.stop());
  return playground;
}

const button = (action_id: string, text: string, more = {}) => ({
  type: "button",
  action_id,
  text: plain(text),
  ...more,
});
const options = (...values: string[]) => values.map((value) => ({ text: plain(value), value }));
const row = (...cells: string[]) => cells.map((text) => ({ type: "raw_text", text }));
const input = (label: string, element: object, more = {}) => ({
  type: "input",
  block_id: label,
  label: plain(label),
  element: { action_id: "value", ...element },
  ...more,
});

const card = (chart: string) => [
  { type: "header", text: plain("Medium · about 54% correct") },
  { ...section("*Grade 4* · _assumed_ :warning:"), accessory: button("fix", "Fix") },
  { type: "section", fields: [plain("98 answered"), plain("2 unreadable")] },
  {
    type: "rich_text",
    elements: [
      { ...words("How much is left?"), type: "rich_text_quote" },
      { type: "rich_text_list", style: "ordered", offset: 2, elements: [words("42 cm"), words("255 cm")] },
    ],
  },
  { type: "image", title: plain("By level"), alt_text: "Percent correct", slack_file: { id: chart } },
  { type: "table", rows: [row("Level", "Correct"), row("Basic", "41%")], column_settings: [null, { align: "right" }] },
  { type: "divider" },
  { type: "context", elements: [{ type: "mrkdwn", text: "Classroom of 100 · run `7f3a`" }] },
  {
    type: "actions",
    elements: [
      button("download", "Download", { style: "primary" }),
      button("delete", "Delete", { style: "danger", confirm: { text: plain("This cannot be undone.") } }),
    ],
  },
];

const form: ModalView = {
  type: "modal",
  callback_id: "form",
  title: plain("Fix what was read"),
  submit: plain("Save"),
  notify_on_close: true,
  blocks: [
    input(
      "Stem",
      { type: "plain_text_input", multiline: true, initial_value: "2 + 2" },
      { hint: plain("As printed.") },
    ),
    input("Key", { type: "plain_text_input" }),
    input("Grade", { type: "static_select", options: options("4", "8"), initial_option: options("4")[0] }),
    input("Strategy", { type: "radio_buttons", options: options("Classroom", "Direct") }, { optional: true }),
    input("Extras", { type: "checkboxes", options: options("Names", "Review") }, { optional: true }),
    input("Items", { type: "file_input", filetypes: ["csv"] }, { optional: true }),
    { type: "actions", elements: [button("more", "More")] },
  ],
};

/** A bot that answers a mention with "Reading…", and turns that into a card of every block once `release` is called. */
export function teachBot(app: App): { release: () => void } {
  let release = (): void => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  app.event("app_mention", async ({ event: { channel, ts, thread_ts = ts }, client }) => {
    const reply = await client.chat.postMessage({ channel, thread_ts, text: "Reading…" });
    const canvas = createCanvas(960, 360);
    Object.assign(canvas.getContext("2d"), { fillStyle: "steelblue" }).fillRect(80, 120, 520, 120);
    const upload = await client.filesUploadV2({ filename: "chart.png", file: canvas.toBuffer("image/png") });
    await released;
    await client.chat.update({ channel, ts: reply.ts!, text: "card", blocks: card(upload.files[0]!.files![0]!.id!) });
  });
  app.action<BlockButtonAction>(/./, async ({ ack, action, body, client, respond }) => {
    await ack();
    if (action.action_id === "fix") await client.views.open({ trigger_id: body.trigger_id, view: form });
    if (action.action_id === "delete") await respond("Deleted.");
    if (action.action_id === "more") {
      await client.views.update({
        view_id: body.view!.id,
        view: { ...form, blocks: [...form.blocks, section("More here")] },
      });
    }
    if (action.action_id === "download") {
      const place = { channel_id: body.channel!.id, thread_ts: body.message!.thread_ts };
      await client.filesUploadV2({ ...place, filename: "results.csv", content: "id,percent\n1,54" });
    }
  });
  app.command("/itempilot", ({ ack, command }) => ack(`You ran: ${command.text}`));
  app.shortcut({ type: "message_action", callback_id: "check_message" }, async ({ ack, shortcut, respond }) => {
    await ack();
    await respond(`Checking: ${shortcut.message.text}`);
  });
  return { release };
}
