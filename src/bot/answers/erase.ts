// Deleting runs: from the store, and the bot's own messages about them.
import { UserError } from "../../common/user-error.js";
import { count } from "../../common/words.js";
import { adminsOnly, isAdmin } from "../access.js";
import { withRetries } from "../outgoing/retry.js";
import type { BotParts } from "../parts.js";
import type { Request } from "../request.js";
import { button, buttonRow, paragraph, type View } from "../views/blocks.js";
import { notice } from "../views/notices.js";
import type { Work } from "../work.js";

const runsOf = (requests: Request[]): string[] => [...new Set(requests.flatMap(({ state }) => state.runIds))];

/** Whoever asked for a run, or brought its items, may delete it. */
async function checkRight(parts: BotParts, user: string, requests: Request[]): Promise<void> {
  const theirs = (request: Request): boolean =>
    request.user === user || parts.requests.find(request.state.subject?.source ?? "")?.user === user;
  if (!requests.filter(({ state }) => state.subject).every(theirs) && !(await isAdmin(parts, user))) {
    throw adminsOnly(parts, "delete other people's items");
  }
  if (requests.some(({ open, state }) => open && !state.headline)) {
    throw new UserError("still_running", 'A run is still going. Say "stop" first, then delete it.');
  }
}

async function erase(parts: BotParts, runIds: string[], asked: Request[]): Promise<View> {
  // A result that was shared has a request of its own, in another conversation.
  const requests = [...new Map([...asked, ...parts.requests.withRuns(runIds)].map((own) => [own.key, own])).values()];
  const runs = parts.runner.store.eraser.erase(
    runIds,
    requests.map(({ key }) => key),
  );
  const messages = new Map(
    requests.map(({ conversation, state }) => [
      `${conversation} ${state.reply ?? ""}`,
      { channel: conversation, ts: state.reply ?? "" },
    ]),
  );
  let left = 0;
  for (const message of messages.values()) {
    if (/^\d/.test(message.ts)) await withRetries(() => parts.client.chat.delete(message)).catch(() => left++);
  }
  return notice(
    `Deleted ${count(runs, "run")}, with the items and the model's replies. ` +
      `${left ? `${count(left, "message")} of mine could not be removed. ` : ""}People's own messages, and files in Slack, are theirs or an admin's to remove.`,
  );
}

/** Everything that the thread holds, after a press of the button. */
export async function eraseThread(work: Work, sure: boolean): Promise<View> {
  const { parts, request } = work;
  const requests = work.thread().requests.slice(0, -1);
  if (!requests.some(({ state }) => state.subject)) return notice("I hold nothing from this thread.");
  await checkRight(parts, request.user, requests);
  if (sure) return erase(parts, runsOf(requests), requests);
  const text = `Delete this thread's items, its ${count(runsOf(requests).length, "run")} and its review record? This cannot be undone.`;
  const press = button(
    "Delete",
    "ask_delete",
    { about: request.key, intent: { kind: "delete", sure: true } },
    "danger",
  );
  return { text, blocks: [paragraph(text), buttonRow(press)] };
}

/** One run, by its id. To anyone outside its conversation but its asker, it does not exist. */
export async function eraseRun(
  parts: BotParts,
  id: string,
  asker: Pick<Request, "conversation" | "user">,
): Promise<View> {
  const requests = parts.requests.withRuns([id]);
  const made = requests.filter(({ state }) => state.runIds.includes(id));
  if (!made.some(({ conversation, user }) => conversation === asker.conversation || user === asker.user)) {
    throw new UserError(
      "no_run",
      "No run of yours, or of this conversation, has that id. /itempilot history lists them.",
    );
  }
  await checkRight(parts, asker.user, made);
  return erase(parts, [...new Set([id, ...runsOf(made)])], requests);
}
