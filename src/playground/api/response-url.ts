import { z } from "zod";
import { contentSchema, post, update } from "../bot-messages.js";
import { parseArguments, Refusal } from "../refusal.js";
import type { Workspace } from "../workspace.js";

const MAX_USES = 5;
const LIFE_MS = 30 * 60_000;

export const responseSchema = contentSchema.extend({
  response_type: z.enum(["ephemeral", "in_channel"]).default("ephemeral"),
  replace_original: z.boolean().optional(),
  delete_original: z.boolean().default(false),
});

/** Needs neither a token nor membership: https://docs.slack.dev/interactivity/handling-user-interaction */
export function respond(workspace: Workspace, id: string, args: unknown): void {
  const grant = workspace.responseUrls.get(id);
  if (!grant || workspace.now - grant.issuedAt >= LIFE_MS) throw new Refusal("expired_url");
  if (++grant.uses > MAX_USES) throw new Refusal("used_url");

  const response = parseArguments(responseSchema, args);
  const { channel, source } = grant;
  // The answer to a click overwrites the clicked message unless it says otherwise.
  if (!(response.replace_original ?? source) && !response.delete_original) {
    post(workspace, response, { channel, visibleTo: response.response_type === "ephemeral" ? grant.user : undefined });
    return;
  }
  const messages = source?.visibleTo ? workspace.ephemerals : workspace.messages;
  const original = messages.find((message) => message.ts === source?.ts);
  if (!original) throw new Refusal("message_not_found");
  if (response.delete_original) messages.splice(messages.indexOf(original), 1);
  else update(workspace, original, response);
}
