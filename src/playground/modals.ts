import type { Modal } from "./block-kit.js";
import { APP, BOT, TEAM } from "./identity.js";
import { initialValue, inputsOf } from "./inputs.js";
import { Refusal } from "./refusal.js";
import type { View, Workspace } from "./workspace.js";

const MAX_VIEW_BYTES = 250_000;

/** Puts the modal before its user, in place of any other. */
export function showModal(workspace: Workspace, modal: Modal, { id, user }: Pick<View, "id" | "user">): View {
  if (Buffer.byteLength(JSON.stringify(modal)) > MAX_VIEW_BYTES) throw new Refusal("view_too_large");
  const inputs = inputsOf(modal);
  if (inputs.some(({ element }) => element.type === "file_input")) workspace.requireScope("files:read");
  const initialValues = Object.fromEntries(inputs.map((input) => [input.block_id, initialValue(input)]));
  const view = { ...modal, id, user, hash: workspace.newTs(), initialValues };
  workspace.views.set(user, view);
  workspace.changes.notify();
  return view;
}

export function wireView(view: View, values: object = {}): object {
  const { user, initialValues, ...fields } = view;
  return { ...fields, team_id: TEAM, app_id: APP, bot_id: BOT, root_view_id: view.id, state: { values } };
}
