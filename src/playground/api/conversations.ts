import { z } from "zod";
import { wireMessage } from "../wire.js";
import { type Method, method } from "./method.js";

const HISTORY_SCOPES = { channel: "channels:history", group: "groups:history", im: "im:history" };

const repliesSchema = z.object({
  channel: z.string(),
  ts: z.string(),
  oldest: z.coerce.number().default(0),
  limit: z.coerce.number().int().min(1).default(1000),
  cursor: z.coerce.number().int().min(0).default(0),
  include_all_metadata: z.stringbool().default(false),
});
const openSchema = z.object({ users: z.string().regex(/^U[A-Z0-9]+$/, "must be the id of one user") });

export const conversationMethods: Record<string, Method> = {
  "conversations.replies": method(null, repliesSchema, (workspace, args) => {
    workspace.requireScope(HISTORY_SCOPES[workspace.channel(args.channel).type]);
    const parent = workspace.message(workspace.joinedChannel(args.channel).id, args.ts, "thread_not_found");
    const replies = workspace.messages.filter(({ threadTs, ts }) => threadTs === parent.ts && Number(ts) > args.oldest);
    // The parent comes first, however old it is.
    const thread = [parent, ...replies];
    const end = args.cursor + args.limit;
    return {
      messages: thread.slice(args.cursor, end).map((message) => ({
        ...wireMessage(workspace, message),
        ...(message.metadata &&
          !args.include_all_metadata && { metadata: { event_type: message.metadata.event_type } }),
      })),
      has_more: end < thread.length,
      response_metadata: { next_cursor: end < thread.length ? String(end) : "" },
    };
  }),

  "conversations.open": method("im:write", openSchema, (workspace, { users }) => ({
    channel: { id: workspace.directChannel(users).id },
  })),
};
