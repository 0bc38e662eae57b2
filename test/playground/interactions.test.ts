import type { BlockButtonAction, RespondFn, ViewResponseAction, ViewSubmitAction } from "@slack/bolt";
import type { ModalView } from "@slack/types";
import { describe, expect, test } from "vitest";
import { answerTo, mailbox, plain, type Receiver, section, startBolt, startSlack } from "./support.js";

const buttons = [
  {
    type: "actions",
    block_id: "row",
    elements: [{ type: "button", action_id: "fix", text: plain("Fix"), value: "7" }],
  },
];
const grades = ["4", "8"].map((value) => ({ text: plain(`Grade ${value}`), value }));
const form: ModalView = {
  type: "modal",
  callback_id: "form",
  private_metadata: "run 7",
  title: plain("Fix"),
  submit: plain("Save"),
  blocks: [
    {
      type: "input",
      block_id: "stem",
      label: plain("Stem"),
      element: { type: "plain_text_input", action_id: "value", initial_value: "2 + 2", max_length: 10 },
    },
    {
      type: "input",
      block_id: "grade",
      label: plain("Grade"),
      optional: true,
      element: { type: "static_select", action_id: "value", options: grades },
    },
  ],
};

/** Posts a message with a button, and clicks it. */
async function clicked(receiver: Receiver = "socket") {
  const { slack, client } = await startSlack();
  const app = await startBolt(slack, receiver);
  const clicks = mailbox<{ body: BlockButtonAction; respond: RespondFn }>();
  app.action<BlockButtonAction>("fix", async ({ ack, body, respond }) => {
    await ack();
    clicks.put({ body, respond });
  });
  await client.chat.postMessage({ channel: slack.channel, text: "card", blocks: buttons });
  const message = slack.messages(slack.channel)[0]!;
  await slack.click(message, "fix");
  const { body, respond } = await clicks.next();
  const open = (view = form) => answerTo(client.views.open({ trigger_id: body.trigger_id, view }));
  return { slack, client, app, message, body, respond, open, nextClick: clicks.next };
}

describe.each(["socket", "http"] as const)("over %s", (receiver) => {
  test("a click names the user, the button and its message", async () => {
    const { slack, message, body } = await clicked(receiver);
    expect(body).toMatchObject({
      user: { id: slack.user },
      channel: { id: slack.channel },
      message: { ts: message.ts, text: "card" },
      actions: [{ block_id: "row", action_id: "fix", value: "7" }],
    });
  });

  test("a modal stays open on errors, changes on an update and closes on a bare ack", async () => {
    const { slack, app, open } = await clicked(receiver);
    const errors = { response_action: "errors", errors: { stem: "Too easy" } } as const;
    const acks: ViewResponseAction[] = [
      errors,
      { response_action: "update", view: { ...form, title: plain("Again") } },
    ];
    const submissions = mailbox<ViewSubmitAction["view"]>();
    app.view("form", async ({ ack, view }) => {
      submissions.put(view);
      await ack(acks.shift());
    });
    await open();
    const view = slack.openView()!;
    expect(view.initialValues).toEqual({ stem: "2 + 2", grade: undefined });

    expect(await slack.submit(view, { grade: "8" })).toEqual(errors);
    expect(await submissions.next()).toMatchObject({
      private_metadata: "run 7",
      state: { values: { stem: { value: { value: "2 + 2" } }, grade: { value: { selected_option: grades[1] } } } },
    });
    await slack.submit(view);
    expect(slack.openView()?.title.text).toBe("Again");
    expect(await slack.submit(view)).toEqual({});
    expect(slack.openView()).toBeUndefined();
  });
});

test("a value picks among the buttons beside sections, even on an earlier version of the message", async () => {
  const { slack, client, message, nextClick } = await clicked();
  const { channel, ts } = message;
  const blocks = ["1", "2"].map((value) => ({
    ...section("item"),
    accessory: { type: "button", action_id: "fix", text: plain("Fix"), value },
  }));
  await client.chat.update({ channel, ts, text: "list", blocks });
  await client.chat.update({ channel, ts, text: "done" });
  await slack.click(message.versions[1]!, "fix", { value: "2", user: "U0OTHER" });
  expect((await nextClick()).body).toMatchObject({ user: { id: "U0OTHER" }, actions: [{ value: "2" }] });
});

test("only a button that is there can be clicked", async () => {
  const { slack, message } = await clicked();
  await expect(slack.click(message, "why")).rejects.toThrow('no such button as "why", only: fix.');
});

test.each([
  [{ stem: "" }, '"stem" is required'],
  [{ stem: "x".repeat(11) }, "0 to 10 characters, not 11"],
  [{ grade: "5" }, 'no option "5"'],
  [{ key: "B" }, 'no input "key"'],
])("%o cannot be submitted", async (values, reason) => {
  const { slack, open } = await clicked();
  await open();
  await expect(slack.submit(slack.openView()!, values)).rejects.toThrow(reason);
});

test.each([
  { wait: 2999, answers: [{ ok: true }, { error: "exchanged_trigger_id" }] },
  { wait: 3000, answers: [{ error: "expired_trigger_id" }, { error: "expired_trigger_id" }] },
])("a trigger opens one modal within 3 s: used twice after $wait ms", async ({ wait, answers }) => {
  const { slack, open } = await clicked();
  slack.advanceClock(wait);
  expect([await open(), await open()]).toMatchObject(answers);
});

test.each<[string, Partial<ModalView>]>([
  ["/title/text", { title: plain("x".repeat(25)) }],
  ["/private_metadata", { private_metadata: "x".repeat(3001) }],
  ["/blocks", { blocks: Array(101).fill(section("a")) }],
  ["/submit", { submit: undefined }],
])("a modal is refused for its %s", async (path, change) => {
  const { open } = await clicked();
  expect(await open({ ...form, ...change })).toMatchObject({
    error: "invalid_arguments",
    response_metadata: { messages: [expect.stringContaining(`[json-pointer:/view${path}]`)] },
  });
});

test("views.update refuses a stale hash and a view above 250 kB", async () => {
  const { slack, client, open } = await clicked();
  await open();
  const { id: view_id, hash } = slack.openView()!;
  const update = (blocks: ModalView["blocks"], hash?: string) =>
    answerTo(client.views.update({ view_id, hash, view: { ...form, blocks } }));
  await update([section("filled")], hash);
  expect(await update([section("late")], hash)).toMatchObject({ error: "hash_conflict" });
  expect(await update(Array(90).fill(section("x".repeat(3000))))).toMatchObject({ error: "view_too_large" });
  expect(slack.openView()?.blocks).toEqual([section("filled")]);
});

test("a response overwrites the clicked message unless told not to, and needs no membership", async () => {
  const { slack, message, respond } = await clicked();
  slack.removeBot(slack.channel);
  await respond({ text: "aside", replace_original: false });
  await respond({ text: "aloud", replace_original: false, response_type: "in_channel" });
  await respond("overwritten");
  expect(slack.ephemerals).toMatchObject([{ text: "aside", visibleTo: slack.user }]);
  expect(slack.messages(slack.channel)).toMatchObject([{ ts: message.ts, text: "overwritten" }, { text: "aloud" }]);
});

test("a click on an ephemeral carries no message, and its response can delete it", async () => {
  const { slack, client, nextClick } = await clicked();
  await client.chat.postEphemeral({ channel: slack.channel, user: "U0OTHER", text: "card", blocks: buttons });
  await slack.click(slack.ephemerals[0]!, "fix");
  const { body, respond } = await nextClick();
  expect([body.user.id, body.container.is_ephemeral, body.message]).toEqual(["U0OTHER", true, undefined]);
  await respond({ delete_original: true });
  expect(slack.ephemerals).toEqual([]);
});

test.each([
  { uses: 5, wait: 0, error: "used_url" },
  { uses: 1, wait: 30 * 60_000, error: "expired_url" },
])("a response URL gives $error after $uses uses and $wait ms", async ({ uses, wait, error }) => {
  const { slack, respond } = await clicked();
  for (let use = 0; use < uses; use++) await respond("fine");
  slack.advanceClock(wait);
  await expect(respond("too late")).rejects.toThrow("404");
  expect(slack.calls.at(-1)).toMatchObject({ method: "response_url", error });
});
