// What happens when the bot writes a message, whether by chat.*, by a response URL or by sharing a file.
import { z } from "zod";
import { type Block, messageBlocks, nodesOf } from "./block-kit.js";
import { changedEvent, messageEvent, subscription } from "./events.js";
import { BOT, BOT_USER } from "./identity.js";
import { pingsOf } from "./pings.js";
import { Refusal } from "./refusal.js";
import { fileUrl } from "./wire.js";
import type { Message, MessageState, StoredFile, Workspace } from "./workspace.js";

const MAX_POSTED_TEXT = 40_000;
const IMAGE_SIGNATURES = ["89504e47", "ffd8ff", "47494638"]; // PNG, JPEG, GIF

const unsupported = z.never("is not supported by the stand-in").optional();
export const contentSchema = z.object({
  text: z.string().optional(),
  blocks: messageBlocks.optional(),
  metadata: z.object({ event_type: z.string().min(1), event_payload: z.record(z.string(), z.unknown()) }).optional(),
  thread_ts: z.string().optional(),
  link_names: z.union([z.boolean(), z.stringbool()]).optional(),
  parse: z.enum(["full", "none"]).optional(),
  attachments: unsupported,
  markdown_text: unsupported,
});
type Content = z.infer<typeof contentSchema>;

export function post(
  workspace: Workspace,
  content: Content,
  { channel, visibleTo, files = [] }: { channel: string; visibleTo?: string; files?: StoredFile[] },
): Message {
  const { text = "", blocks = [], metadata, thread_ts: threadTs } = content;
  if (!text && blocks.length === 0 && files.length === 0) throw new Refusal("no_text");
  checkImages(workspace, blocks);
  const body = { text: text.slice(0, MAX_POSTED_TEXT), blocks, files, metadata };
  const message = workspace.addMessage({ channel, threadTs, user: BOT_USER, botId: BOT, visibleTo, ...body });
  workspace.pings.push(...pingsOf(message, linksNames(content)));
  echo(workspace, message, messageEvent(workspace, "message", message));
  return message;
}

/** Text without blocks removes the blocks; whatever else is left out stays as it was. */
export function update(workspace: Workspace, message: Message, content: Content): void {
  if (!content.text && !content.blocks?.length) throw new Refusal("no_text");
  const { text = message.text, blocks = [], metadata = message.metadata } = content;
  checkImages(workspace, blocks);
  const previous = workspace.revise(message, { text, blocks, metadata });
  const known = pingsOf(previous);
  workspace.pings.push(...pingsOf(message, linksNames(content)).filter((ping) => !known.includes(ping)));
  echo(workspace, message, changedEvent(workspace, message, previous));
}

function linksNames({ link_names, parse }: Content): boolean {
  return link_names === true || parse === "full";
}

/** Refuses a `slack_file` that is unknown, not an image, or too freshly uploaded: Slack does not say which. */
function checkImages(workspace: Workspace, blocks: Block[]): void {
  const references = [...nodesOf(blocks, "/blocks")].filter(({ pointer }) => pointer.endsWith("/slack_file"));
  const refused = references.filter(({ node }) => {
    const file = [...workspace.files.values()].find(
      (one) => one.id === node.id || fileUrl(workspace, one) === node.url,
    );
    const isImage = IMAGE_SIGNATURES.some((signature) => file?.bytes.toString("hex", 0, 4).startsWith(signature));
    return !file || !isImage || file.refusalsLeft-- > 0;
  });
  const faults = refused.map(({ pointer }) => ({ message: "invalid slack file", pointer }));
  if (faults.length > 0) throw Refusal.at("invalid_blocks", faults);
}

/** In a direct channel the bot hears itself. Nobody awaits this event, and it is lost if the bot is away. */
function echo(workspace: Workspace, message: MessageState, event: object): void {
  if (message.visibleTo || subscription(workspace, message.channel) !== "message") return;
  if (workspace.delivery.reachable) workspace.delivery.sendEvent(event).catch(() => undefined);
}
