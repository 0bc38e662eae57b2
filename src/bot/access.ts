// Who may use the bot, and who may change what the whole team relies on.
import type { App } from "@slack/bolt";
import { z } from "zod";
import { UserError } from "../common/user-error.js";
import type { BotParts } from "./parts.js";

const team = z.string().optional().catch(undefined);
const senderSchema = z.object({
  team_id: team,
  user: z.object({ team_id: team }).optional().catch(undefined),
  event: z
    .object({
      type: z.string(),
      channel_type: team,
      user: team,
      user_team: team,
      team,
      channel: team,
      thread_ts: team,
      bot_id: team,
    })
    .optional()
    .catch(undefined),
});

const refusal = "I answer only people of the workspace that installed me, since its items are secret.";

/** In a shared channel, people of other workspaces can mention the bot and press its buttons. */
export function refuseOutsiders(app: App, { access, log }: BotParts, homeTeam: string): void {
  app.use(async (args) => {
    const { event, user, team_id } = senderSchema.parse(args.body);
    // An event's envelope names the workspace of the app, not of the person.
    const from = event ? (event.user_team ?? event.team) : (user?.team_id ?? team_id);
    if (from === undefined || from === homeTeam || access.otherWorkspaces.includes(from)) return args.next();

    log.warn({ workspace: from }, "Someone from another workspace was refused");
    await args.ack?.();
    const { channel, user: asker, thread_ts, bot_id, type, channel_type } = event ?? {};
    if (channel && asker && !bot_id && (type === "app_mention" || channel_type === "im")) {
      await args.client.chat.postEphemeral({ channel, user: asker, thread_ts, text: refusal });
    } else if ("response_url" in args.body && "respond" in args) {
      await args.respond({ response_type: "ephemeral", replace_original: false, text: refusal });
    }
  });
}

export async function isAdmin({ access, client }: BotParts, user: string): Promise<boolean> {
  if (access.admins) return access.admins.includes(user);
  const { user: found } = await client.users.info({ user });
  return found?.is_admin === true || found?.is_owner === true;
}

/** `deed` follows "may". */
export function adminsOnly({ access }: BotParts, deed: string): UserError {
  const who = access.admins ? "the admins named in ItemPilot's config.json" : "this workspace's admins";
  return new UserError("not_admin", `Only ${who} may ${deed}. Ask one of them.`);
}
