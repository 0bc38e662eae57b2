import type { InputBlock } from "../block-kit.js";
import type { FormValue } from "../page/protocol.js";
import { find, h } from "./dom.js";
import { uploads } from "./server.js";
import { drawText, plainText } from "./text.js";

type InputElement = InputBlock["element"];

let drawnSoFar = 0;

export function drawInput({ block_id, label, hint, optional, element }: InputBlock): HTMLElement {
  const id = `input-${++drawnSoFar}`;
  const shared = {
    name: block_id,
    "aria-describedby": `${id}-hint ${id}-error`,
    autofocus: "focus_on_load" in element && element.focus_on_load,
  };
  const isGroup = element.type === "checkboxes" || element.type === "radio_buttons";
  return h(
    "fieldset",
    { "data-block": block_id },
    h(
      isGroup ? "legend" : "label",
      { for: !isGroup && id },
      plainText(label),
      optional && h("small", {}, " (optional)"),
    ),
    ...(isGroup ? drawChoices(element, shared) : [drawField(element, { ...shared, id })]),
    h("p", { id: `${id}-hint`, class: "hint" }, hint && plainText(hint)),
    h("p", { id: `${id}-error`, class: "error", role: "alert" }),
  );
}

function drawField(
  element: Exclude<InputElement, { type: "checkboxes" | "radio_buttons" }>,
  shared: object,
): HTMLElement {
  if (element.type === "file_input") {
    const accept = element.filetypes?.map((type) => `.${type}`).join();
    return h("input", { ...shared, type: "file", accept, multiple: element.max_files !== 1 });
  }
  const placeholder = element.placeholder?.text;
  if (element.type === "static_select") {
    const options = element.options.map(({ text, value }) =>
      h("option", { value, selected: value === element.initial_option?.value }, plainText(text)),
    );
    return h("select", { ...shared }, h("option", { value: "" }, placeholder ?? "Select an option"), ...options);
  }
  const field = h(element.multiline ? "textarea" : "input", { ...shared, placeholder, autocomplete: "off" });
  field.value = element.initial_value ?? "";
  return field;
}

function drawChoices(
  element: Extract<InputElement, { type: "checkboxes" | "radio_buttons" }>,
  shared: object,
): HTMLElement[] {
  const type = element.type === "checkboxes" ? "checkbox" : "radio";
  const initial = element.type === "checkboxes" ? (element.initial_options ?? []) : [element.initial_option];
  return element.options.map(({ text, value, description }) =>
    h(
      "label",
      { class: "choice" },
      h("input", { ...shared, type, value, checked: initial.some((one) => one?.value === value) }),
      h("div", {}, drawText(text), description && h("div", { class: "hint" }, drawText(description))),
    ),
  );
}

export async function readInput({ block_id, element }: InputBlock, form: FormData): Promise<FormValue> {
  const entries = form.getAll(block_id);
  // An empty file input still sends one file, without a name.
  if (element.type === "file_input")
    return uploads(entries.filter((one) => one instanceof File).filter(({ name }) => name));
  const values = entries.filter((one) => typeof one === "string");
  return element.type === "checkboxes" ? values : (values[0] ?? "");
}

/** Shows each error under its input, clears the others, and moves to the first. */
export function showErrors(form: HTMLFormElement, errors: Record<string, string>): void {
  for (const fieldset of form.querySelectorAll("fieldset")) {
    const error = errors[fieldset.dataset.block ?? ""];
    find(fieldset, ".error", HTMLElement).textContent = error ?? "";
    for (const control of fieldset.elements) control.ariaInvalid = error ? "true" : null;
  }
  form.querySelector<HTMLElement>("[aria-invalid]")?.focus();
}
