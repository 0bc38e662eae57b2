import type { ViewStateValue } from "@slack/bolt";
import type { ModalView } from "@slack/types";
import { expect, test } from "vitest";
import { answerTo, mailbox, plain, startBolt, startSlack } from "./support.js";

const options = ["a", "b"].map((value) => ({ text: plain(value), value }));
const input = (block_id: string, element: object, optional = true) => ({
  type: "input",
  block_id,
  label: plain(block_id),
  optional,
  element: { action_id: "value", ...element },
});
const file = { name: "items.csv", content: "stem\n2 + 2" };

async function opened({ scopes, max_files = 2 }: { scopes?: string[]; max_files?: number } = {}) {
  const { slack, client } = await startSlack({ scopes });
  const app = await startBolt(slack, "socket");
  const triggers = mailbox<string>();
  const states = mailbox<Record<string, Record<string, ViewStateValue>>>();
  app.command("/itempilot", ({ ack, command }) => ack().then(() => triggers.put(command.trigger_id)));
  app.view("form", ({ ack, view }) => ack().then(() => states.put(view.state.values)));
  const blocks = [
    input("files", { type: "file_input", filetypes: ["csv"], max_files }),
    input("boxes", { type: "checkboxes", options, initial_options: [options[0]] }, false),
    input("radio", { type: "radio_buttons", options }),
  ];
  const view: ModalView = { type: "modal", callback_id: "form", title: plain("Run"), submit: plain("Go"), blocks };
  await slack.command("");
  const answer = await answerTo(client.views.open({ trigger_id: await triggers.next(), view }));
  return { slack, answer, nextState: states.next };
}

test("files, checkboxes and radio buttons arrive as Slack sends them, and the files can be fetched", async () => {
  const { slack, nextState } = await opened();
  await slack.submit(slack.openView()!, { files: [file], boxes: ["a", "b"], radio: "b" });
  const state = await nextState();
  expect(state).toMatchObject({
    files: { value: { type: "file_input", files: [{ name: "items.csv", size: 10 }] } },
    boxes: { value: { type: "checkboxes", selected_options: options } },
    radio: { value: { type: "radio_buttons", selected_option: options[1] } },
  });
  const headers = { authorization: `Bearer ${slack.env.SLACK_BOT_TOKEN}` };
  expect(await (await fetch(state.files!.value!.files![0]!.url_private, { headers })).text()).toBe(file.content);
});

test("inputs left alone send what they held", async () => {
  const { slack, nextState } = await opened();
  await slack.submit(slack.openView()!);
  expect(await nextState()).toMatchObject({
    files: { value: { files: [] } },
    boxes: { value: { selected_options: [options[0]] } },
    radio: { value: { selected_option: null } },
  });
});

test.each([
  ["at most 2 files", { files: [file, file, file] }],
  ["up to 10 MB", { files: [{ ...file, content: new Uint8Array(10 * 1024 * 1024 + 1) }] }],
  ["a list of files", { files: "items.csv" }],
  ['"boxes" is required', { boxes: [] }],
  ['no option "c"', { boxes: ["a", "c"] }],
  ["one value", { radio: ["a"] }],
])("a submission is refused: %s", async (reason, values) => {
  const { slack } = await opened();
  await expect(slack.submit(slack.openView()!, values)).rejects.toThrow(reason);
});

test.each([
  [{ max_files: 11 }, { error: "invalid_arguments" }],
  [{ scopes: ["commands"] }, { error: "missing_scope", needed: "files:read" }],
])("a file input with %o does not open", async (settings, answer) => {
  expect((await opened(settings)).answer).toMatchObject(answer);
});
