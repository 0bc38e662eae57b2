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

const sourcesOf = (requests: Request[]): string[] => [
  ...new Set(requests.flatMap(({ state }) => state.subject?.source ?? [])),
];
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

async function erase(parts: BotParts, requests: Request[]): Promise<string> {
  const runs = parts.runner.store.eraser.erase(
    runsOf(requests),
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
  return (
    `Deleted ${count(runs, "run")}, with the model's replies. ` +
    `${left ? `${count(left, "message")} of mine could not be removed. ` : ""}People's own messages, and files in Slack, are theirs or an admin's to remove.`
  );
}

/** Everything that the thread holds, after a press of the button. */
export async function eraseThread(work: Work, sure: boolean): Promise<View> {
  const { parts, request } = work;
  const own = work.thread().requests.slice(0, -1);
  // A result that was shared has threads of its own, in other conversations.
  const requests = [
    ...new Map([...own, ...parts.requests.aboutItemsOf(sourcesOf(own))].map((one) => [one.key, one])).values(),
  ];
  if (!requests.some(({ state }) => state.subject)) return notice("I hold nothing from this thread.");
  await checkRight(parts, request.user, requests);
  if (sure) return notice(await erase(parts, requests));
  const text = `Delete this thread's items, its ${count(runsOf(requests).length, "run")} and its review record${requests.length > own.length ? ", here and wherever they were shared" : ""}? This cannot be undone.`;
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
  if (!id)
    throw new UserError("no_run", "Name the run, as in /itempilot delete 7f3a09c1. /itempilot history lists them.");
  const requests = parts.requests.ofRun(id);
  const made = requests.filter(({ state }) => state.runIds.includes(id));
  if (!made.some(({ conversation, user }) => conversation === asker.conversation || user === asker.user)) {
    throw new UserError(
      "no_run",
      "No run of yours, or of this conversation, has that id. /itempilot history lists them.",
    );
  }
  await checkRight(parts, asker.user, made);
  const deleted = await erase(parts, requests);
  const kept = parts.requests.aboutItemsOf(sourcesOf(made)).length;
  return notice(
    kept
      ? `${deleted} ${count(kept, "other request")} in its thread still ${kept === 1 ? "holds" : "hold"} the items: say "delete this thread" there to delete all.`
      : deleted,
  );
}
