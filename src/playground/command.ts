// The app's slash command: https://docs.slack.dev/interactivity/implementing-slash-commands
import { responseSchema } from "./api/response-url.js";
import { post } from "./bot-messages.js";
import { APP, COMMAND, namesOf, TEAM } from "./identity.js";
import { escape } from "./lossy-text.js";
import { parseArguments } from "./refusal.js";
import type { Workspace } from "./workspace.js";

/** Works in any channel, whether or not the bot is in it. */
export async function command(workspace: Workspace, text: string, channel: string, user: string): Promise<void> {
  if (!workspace.scopes.includes("commands")) throw new Error(`Without the scope commands, there is no ${COMMAND}.`);
  const { id, type } = workspace.channel(channel);
  const body = await workspace.delivery.sendCommand({
    command: COMMAND,
    text: escape(text.trim()),
    api_app_id: APP,
    team_id: TEAM,
    team_domain: "playground",
    channel_id: id,
    channel_name: { channel: id.toLowerCase(), group: "privategroup", im: "directmessage" }[type],
    user_id: user,
    user_name: namesOf(user).name,
    is_enterprise_install: "false",
    trigger_id: workspace.newTrigger(user),
    response_url: workspace.newResponseUrl({ user, channel }),
  });
  const ack = parseArguments(responseSchema, body);
  if (!ack.text && !ack.blocks) return;
  post(workspace, ack, { channel, visibleTo: ack.response_type === "ephemeral" ? user : undefined });
}
