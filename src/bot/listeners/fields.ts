import type { ViewOutput, ViewResponseAction, ViewStateValue } from "@slack/bolt";

/** A field of a submitted form, whose block and action share its name. Undefined when the form has no such field. */
export function fieldOf(view: ViewOutput, name: string): ViewStateValue | undefined {
  return view.state.values[name]?.[name];
}

export function textOf(view: ViewOutput, name: string): string {
  const field = fieldOf(view, name);
  return (field?.value ?? field?.selected_option?.value ?? "").trim();
}

/** Keeps the form open, with each message under its field. */
export function refusal(errors: Record<string, string>): ViewResponseAction {
  return { response_action: "errors", errors };
}
