import { type InputBlock, MAX_INPUT_LENGTH, type Modal } from "./block-kit.js";
import { APP, BOT, TEAM } from "./identity.js";
import { Refusal } from "./refusal.js";
import type { View, Workspace } from "./workspace.js";

const MAX_VIEW_BYTES = 250_000;

/** Puts the modal before its user, in place of any other. */
export function showModal(workspace: Workspace, modal: Modal, { id, user }: Pick<View, "id" | "user">): View {
  if (Buffer.byteLength(JSON.stringify(modal)) > MAX_VIEW_BYTES) throw new Refusal("view_too_large");
  const initialValues = Object.fromEntries(
    inputsOf(modal).map(({ block_id, element }) => [
      block_id,
      element.type === "static_select" ? element.initial_option?.value : element.initial_value,
    ]),
  );
  const view = { ...modal, id, user, hash: workspace.newTs(), initialValues };
  workspace.views.set(user, view);
  workspace.changes.notify();
  return view;
}

export function wireView(view: View, values: object = {}): object {
  const { user, initialValues, ...fields } = view;
  return { ...fields, team_id: TEAM, app_id: APP, bot_id: BOT, root_view_id: view.id, state: { values } };
}

/** Slack makes up the ids that an app leaves out. */
export function inputsOf({ blocks }: Modal): (InputBlock & { block_id: string })[] {
  return blocks.flatMap((block, index) => (block.type === "input" ? [{ block_id: `block-${index}`, ...block }] : []));
}

/** The `state.values` of a submission. Throws where Slack's client would not let the user submit. */
export function fillIn(view: View, typed: Record<string, string>): object {
  const unknown = Object.keys(typed).find((blockId) => !(blockId in view.initialValues));
  if (unknown) throw new Error(`The modal has no input "${unknown}".`);
  const entries = inputsOf(view).map((input) => {
    const value = typed[input.block_id] ?? view.initialValues[input.block_id] ?? "";
    return [input.block_id, { [input.element.action_id ?? "action"]: stateOf(input, value) }] as const;
  });
  return Object.fromEntries(entries);
}

function stateOf({ block_id, optional, element }: InputBlock & { block_id: string }, value: string): object {
  if (!value && !optional) throw new Error(`The input "${block_id}" is required.`);
  if (element.type === "static_select") {
    const selected = element.options.find((option) => option.value === value);
    if (value && !selected) throw new Error(`The input "${block_id}" has no option "${value}".`);
    return { type: element.type, selected_option: selected ?? null };
  }
  const { min_length: min = 0, max_length: max = MAX_INPUT_LENGTH } = element;
  if (value && (value.length < min || value.length > max)) {
    throw new Error(`The input "${block_id}" takes ${min} to ${max} characters, not ${value.length}.`);
  }
  return { type: element.type, value: value || null };
}
