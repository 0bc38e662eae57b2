import type { App, BlockButtonAction } from "@slack/bolt";
import type { ModalView } from "@slack/types";
import { isDeepStrictEqual } from "node:util";
import { openFlags } from "../../reports/record.js";
import { fieldsOf } from "../answers/estimate.js";
import type { Desk } from "../desk.js";
import type { Request } from "../request.js";
import { Thread } from "../thread.js";
import type { Pressed } from "../views/blocks.js";
import { fixForm, reviewForm } from "../views/forms.js";
import { draftFor } from "./fix.js";

interface Press extends Pressed {
  /** The request whose reply holds the button. */
  request: Request;
  thread: Thread;
  user: string;
  /** Unique to this press. */
  key: string;
}

export function registerButtons(app: App, desk: Desk): void {
  const { requests } = desk.parts;

  /** A handler may return a form to open. */
  function on(actionId: string | RegExp, handle: (press: Press) => ModalView | undefined): void {
    app.action<BlockButtonAction>(actionId, async ({ ack, action, body, client, respond }) => {
      const pressed = JSON.parse(action.value ?? "{}") as Pressed;
      const request = requests.find(pressed.about);
      // Whatever a button carries, it reaches only what was asked in its own conversation.
      if (!request || request.conversation !== body.channel?.id) {
        await ack();
        await respond({
          replace_original: false,
          response_type: "ephemeral",
          text: "I no longer have that run. Paste the item again.",
        });
        return;
      }
      const thread = new Thread(requests.inThread(request.conversation, request.thread));
      const view = handle({ ...pressed, request, thread, user: body.user.id, key: `button ${body.trigger_id}` });
      await Promise.all([ack(), view && client.views.open({ trigger_id: body.trigger_id, view })]);
    });
  }

  on(/^ask_/, ({ request: { conversation, thread: ts }, thread, about, intent, user, key }) => {
    const pressedAlready = thread.requests.some(
      ({ open, state }) => open && state.about === about && isDeepStrictEqual(state.intent, intent),
    );
    if (!pressedAlready) desk.accept({ key, user, conversation, thread: ts, about, intent });
    return undefined;
  });

  on("stop", ({ request }) => {
    desk.stop([request]);
    return undefined;
  });

  // Both take over the message that asked. They share one key, so of two presses only the first counts.
  on(/^(?:go_on|decline)$/, ({ request: { key, conversation, thread, state }, user, intent }) => {
    const { subject, reply, origin, movedFrom, awaiting } = state;
    const confirmed = state.confirmed === true || awaiting?.includes("yes");
    const next = intent ? { intent } : { intent: state.intent, subject, confirmed };
    desk.accept({
      key: `after ${key}`,
      user,
      conversation,
      thread,
      reply,
      origin,
      movedFrom,
      understood: true,
      ...next,
    });
    return undefined;
  });

  on("share", ({ request, thread, user, key }) => {
    const conversation = thread.requests.find(({ state }) => state.origin)?.state.origin;
    const subject = request.state.subject && { ...request.state.subject, previous: undefined };
    const shared = requests.find(`share ${request.key}`);
    // A second press shares nothing more, unless the first could not post.
    const own = shared?.state.movedFrom ? key : `share ${request.key}`;
    if (conversation)
      desk.accept({ key: own, user, conversation, thread: "", intent: { kind: "share" }, subject, understood: true });
    return undefined;
  });

  on("fix", ({ request, about, item, problem }) =>
    fixForm(fieldsOf(draftFor(desk.parts, request, { item, problem })), { about, item, problem }),
  );

  on("review", ({ request: { state }, thread, about }) => {
    const notes = (state.subject && thread.versionOf(state.subject)?.notes) ?? [];
    return reviewForm(openFlags(state.figures?.flags ?? [], notes), { about });
  });
}
