import type { App } from "@slack/bolt";
import { cancel, history, status } from "../answers/activity.js";
import type { Desk } from "../desk.js";
import { decodedText } from "../incoming/rich-text.js";
import { escaped, type View } from "../views/blocks.js";
import { batchForm, settingsForm } from "../views/forms.js";
import { helpView } from "../views/help.js";
import { notice } from "../views/notices.js";

export function registerCommand(app: App, desk: Desk): void {
  const { parts } = desk;
  app.command("/itempilot", async ({ ack, command, client }) => {
    const { channel_id: conversation, user_id: user, trigger_id } = command;
    const text = decodedText(command.text, parts.botUserId).trim();
    // An answer in the acknowledgement is seen by the asker alone, and works where the bot is no member.
    const tell = (view: View): Promise<void> =>
      ack({ response_type: "ephemeral", text: escaped(view.text), blocks: view.blocks });
    const preferences = parts.runner.store.preferences.of(conversation);

    switch (text.toLowerCase()) {
      case "":
      case "help":
        return tell(helpView());
      case "status":
        return tell(status(parts, desk, { conversation, user }, true));
      case "history":
        return tell(history(parts, { conversation, user }, true));
      case "cancel":
      case "stop":
        return tell(cancel(parts, desk, { conversation, user }));
      case "batch":
        await Promise.all([
          ack(),
          client.views.open({ trigger_id, view: batchForm(preferences.grade, { conversation }) }),
        ]);
        return;
      case "settings":
        await Promise.all([
          ack(),
          client.views.open({ trigger_id, view: settingsForm(preferences, { conversation }) }),
        ]);
        return;
      default: {
        const said = { text, tables: [], files: [], inThread: false };
        desk.accept({ key: `command ${trigger_id}`, user, conversation: "", thread: "", origin: conversation, said });
        return tell(notice("I will answer in our direct messages, since items are secret."));
      }
    }
  });
}
