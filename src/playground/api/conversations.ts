import { z } from "zod";
import { wireMessage } from "../wire.js";
import type { Message, Workspace } from "../workspace.js";
import { type Method, method } from "./method.js";

const HISTORY_SCOPES = { channel: "channels:history", group: "groups:history", im: "im:history" };

const pageSchema = z.object({
  channel: z.string(),
  oldest: z.coerce.number().default(0),
  cursor: z.coerce.number().int().min(0).default(0),
  include_all_metadata: z.stringbool().default(false),
});
const limit = z.coerce.number().int().min(1);
const historySchema = pageSchema.extend({ limit: limit.max(999).default(100) });
const repliesSchema = pageSchema.extend({ ts: z.string(), limit: limit.default(1000) });
const openSchema = z.object({ users: z.string().regex(/^U[A-Z0-9]+$/, "must be the id of one user") });

export const conversationMethods: Record<string, Method> = {
  "conversations.history": method(null, historySchema, (workspace, args) => {
    const id = readableChannel(workspace, args.channel);
    const topLevel = workspace.messages.filter(({ channel, threadTs }) => channel === id && !threadTs);
    return page(workspace, topLevel.filter(({ ts }) => Number(ts) > args.oldest).reverse(), args);
  }),

  "conversations.replies": method(null, repliesSchema, (workspace, args) => {
    const parent = workspace.message(readableChannel(workspace, args.channel), args.ts, "thread_not_found");
    const replies = workspace.messages.filter(({ threadTs, ts }) => threadTs === parent.ts && Number(ts) > args.oldest);
    // The parent comes first, however old it is.
    return page(workspace, [parent, ...replies], args);
  }),

  "conversations.open": method("im:write", openSchema, (workspace, { users }) => ({
    channel: { id: workspace.directChannel(users).id },
  })),
};

function readableChannel(workspace: Workspace, id: string): string {
  workspace.requireScope(HISTORY_SCOPES[workspace.channel(id).type]);
  return workspace.joinedChannel(id).id;
}

function page(workspace: Workspace, messages: Message[], args: z.infer<typeof historySchema>): object {
  const end = args.cursor + args.limit;
  return {
    messages: messages.slice(args.cursor, end).map((message) => ({
      ...wireMessage(workspace, message),
      ...(message.metadata && !args.include_all_metadata && { metadata: { event_type: message.metadata.event_type } }),
    })),
    has_more: end < messages.length,
    response_metadata: { next_cursor: end < messages.length ? String(end) : "" },
  };
}
