import type { App } from "@slack/bolt";
import { UserError } from "../../common/user-error.js";
import { isAdmin } from "../access.js";
import { cancel, history, status } from "../answers/activity.js";
import { eraseRun } from "../answers/erase.js";
import { accuracy, budgetView, retire } from "../answers/team.js";
import type { Desk } from "../desk.js";
import { decodedText } from "../incoming/rich-text.js";
import { escaped, type View } from "../views/blocks.js";
import { batchForm, budgetForm, settingsForm } from "../views/forms.js";
import { helpView } from "../views/help.js";
import { notice } from "../views/notices.js";

const privately = (view: View): { response_type: "ephemeral" } & View => ({
  ...view,
  response_type: "ephemeral",
  text: escaped(view.text),
});

export function registerCommand(app: App, desk: Desk): void {
  const { parts } = desk;
  const { store } = parts.runner;
  app.command("/itempilot", async ({ ack, command, client, respond }) => {
    const { channel_id: conversation, user_id: user, trigger_id } = command;
    const asker = { conversation, user };
    const text = decodedText(command.text, parts.botUserId).trim();
    // An answer in the acknowledgement is seen by the asker alone, and works where the bot is no member.
    const tell = (view: View): Promise<void> => ack(privately(view));
    /** For an answer that may take longer than Slack waits. */
    const tellLater = async (answer: () => Promise<View>): Promise<void> => {
      await ack();
      const view = await answer().catch((error: unknown) => {
        if (error instanceof UserError) return notice(error.message);
        throw error;
      });
      await respond(privately(view));
    };
    const [, verb = text.toLowerCase(), id = ""] =
      /^(delete|retire)(?: run| calibration)? (\S+)$/.exec(text.toLowerCase()) ?? [];

    switch (verb) {
      case "":
      case "help":
        return tell(helpView());
      case "status":
        return tell(status(parts, desk, asker, true));
      case "history":
        return tell(history(parts, asker, true));
      case "accuracy":
        return tell(accuracy(parts));
      case "cancel":
      case "stop":
        return tell(cancel(parts, desk, asker));
      case "delete":
        return tellLater(() => eraseRun(parts, id, asker));
      case "retire":
        return tellLater(() => retire(parts, id, user));
      case "budget":
      case "budgets":
        await tell(budgetView(parts));
        if (await isAdmin(parts, user))
          await client.views.open({ trigger_id, view: budgetForm(store.spending.budgets()) });
        return;
      case "batch":
      case "settings": {
        const usual = store.preferences.of(conversation);
        const view =
          verb === "batch" ? batchForm(usual.grade, { conversation }) : settingsForm(usual, { conversation });
        await Promise.all([ack(), client.views.open({ trigger_id, view })]);
        return;
      }
      default: {
        const said = { text, tables: [], files: [], inThread: false };
        desk.accept({ key: `command ${trigger_id}`, user, conversation: "", thread: "", origin: conversation, said });
        return tell(notice("I will answer in our direct messages, since items are secret."));
      }
    }
  });
}
