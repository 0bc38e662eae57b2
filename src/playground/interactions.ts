// A person's clicks, shortcuts and submissions: https://docs.slack.dev/reference/interaction-payloads
import { z } from "zod";
import { type Block, modal } from "./block-kit.js";
import { APP, DEFAULT_USER, namesOf, TEAM } from "./identity.js";
import { fillIn, type InputValue } from "./inputs.js";
import { showModal, wireView } from "./modals.js";
import { wireMessage } from "./wire.js";
import type { MessageState, View, Workspace } from "./workspace.js";

const ackSchema = z.discriminatedUnion("response_action", [
  z.object({ response_action: z.literal("errors"), errors: z.record(z.string(), z.string().min(1)) }),
  z.object({ response_action: z.literal("update"), view: modal }),
  z.object({ response_action: z.literal("clear").optional() }),
]);
export type SubmissionAck = z.infer<typeof ackSchema>;

export interface ClickOptions {
  user?: string;
  /** Picks among buttons that share an action id; otherwise the first is clicked. */
  value?: string;
}

export async function click(
  workspace: Workspace,
  message: MessageState,
  actionId: string,
  { user = message.visibleTo ?? DEFAULT_USER, value }: ClickOptions,
): Promise<void> {
  const { channel, ts, threadTs, visibleTo } = message;
  if (visibleTo && visibleTo !== user) throw new Error(`Only ${visibleTo} can see this message.`);
  const buttons = buttonsOf(message.blocks);
  const button = buttons.find((one) => one.action_id === actionId && (value === undefined || one.value === value));
  if (!button) {
    const offered = buttons.map(({ action_id }) => action_id).join(", ") || "none";
    throw new Error(`The message has no such button as "${actionId}". It has: ${offered}.`);
  }
  await interact(workspace, user, {
    type: "block_actions",
    container: { type: "message", channel_id: channel, message_ts: ts, thread_ts: threadTs, is_ephemeral: !!visibleTo },
    channel: { id: channel },
    // Slack keeps no copy of an ephemeral message to send back.
    ...(!visibleTo && { message: wireMessage(workspace, message) }),
    state: { values: {} },
    response_url: workspace.newResponseUrl({ user, channel, source: message }),
    actions: [{ ...button, action_ts: workspace.newTs() }],
  });
}

export async function shortcut(
  workspace: Workspace,
  message: MessageState,
  callbackId: string,
  user: string,
): Promise<void> {
  const { channel, ts, visibleTo } = message;
  if (visibleTo) throw new Error("An ephemeral message has no shortcuts.");
  if (!workspace.scopes.includes("commands")) throw new Error("Without the scope commands, the app has no shortcuts.");
  await interact(workspace, user, {
    type: "message_action",
    callback_id: callbackId,
    channel: { id: channel },
    message: wireMessage(workspace, message),
    message_ts: ts,
    response_url: workspace.newResponseUrl({ user, channel }),
    action_ts: workspace.newTs(),
  });
}

export async function submit(
  workspace: Workspace,
  { id, user }: View,
  typed: Record<string, InputValue>,
): Promise<SubmissionAck> {
  const view = workspace.views.get(user);
  if (view?.id !== id) throw new Error("That modal is no longer open.");
  if (!view.submit) throw new Error("The modal has no submit button.");
  const payload = { type: "view_submission", view: wireView(view, fillIn(workspace, view, typed)), response_urls: [] };
  const ack = ackSchema.parse(await interact(workspace, user, payload));

  if (ack.response_action === "errors") {
    const stray = Object.keys(ack.errors).find((blockId) => !(blockId in view.initialValues));
    if (stray) throw new Error(`The bot put an error on "${stray}", which is not an input, so nobody would see it.`);
  } else if (ack.response_action === "update") {
    showModal(workspace, ack.view, view);
  } else if (workspace.views.get(user)?.id === id) {
    workspace.views.delete(user);
    workspace.changes.notify();
  }
  return ack;
}

function buttonsOf(blocks: Block[]): { block_id: string; action_id?: string; value?: string }[] {
  return blocks.flatMap((block, index) => {
    const elements = block.type === "actions" ? block.elements : block.type === "section" ? [block.accessory] : [];
    const block_id = block.block_id ?? `block-${index}`;
    return elements.filter((element) => element?.type === "button").map((button) => ({ ...button, block_id }));
  });
}

function interact(workspace: Workspace, user: string, fields: object): Promise<unknown> {
  return workspace.delivery.sendInteraction({
    api_app_id: APP,
    team: { id: TEAM, domain: "playground" },
    user: { id: user, name: namesOf(user).name, team_id: TEAM },
    is_enterprise_install: false,
    trigger_id: workspace.newTrigger(user),
    ...fields,
  });
}
