import type { Action, PageView } from "../page/protocol.js";
import { blockParts } from "./blocks.js";
import { find, reconcile } from "./dom.js";
import { readInput, showErrors } from "./inputs.js";
import { act } from "./server.js";
import { plainText } from "./text.js";

const dialog = find(document, "#modal", HTMLDialogElement);
const form = find(dialog, "form", HTMLFormElement);
const body = find(dialog, ".blocks", HTMLElement);
const submitButton = find(dialog, "[type=submit]", HTMLButtonElement);
const closeButton = find(dialog, "[type=button]", HTMLButtonElement);
let shown: PageView | undefined;

export function showView(view: PageView | undefined): void {
  const isAnother = view?.id !== shown?.id;
  shown = view;
  if (isAnother) {
    dialog.close();
    body.replaceChildren();
    find(dialog, ".failure", HTMLElement).textContent = "";
  }
  if (!view) return;
  find(dialog, "h2", HTMLElement).textContent = plainText(view.title);
  closeButton.textContent = view.close?.text ?? (view.submit ? "Cancel" : "Close");
  submitButton.textContent = view.submit?.text ?? "";
  submitButton.hidden = !view.submit;
  reconcile(
    body,
    blockParts(view.blocks, (button) => act({ type: "clickInView", viewId: view.id, ...button })),
  );
  if (isAnother) dialog.showModal();
}

async function submission({ id, blocks }: PageView): Promise<Action> {
  const data = new FormData(form);
  const inputs = blocks.filter((block) => block.type === "input");
  const values = await Promise.all(
    inputs.map(async (input) => [input.block_id, await readInput(input, data)] as const),
  );
  return { type: "submit", viewId: id, values: Object.fromEntries(values) };
}

function dismiss(): void {
  dialog.close();
  if (shown) void act({ type: "close", viewId: shown.id });
}

closeButton.addEventListener("click", dismiss);
dialog.addEventListener("cancel", (event) => {
  // Cancelling a file picker inside the dialog sends this event too.
  if (event.target === dialog) dismiss();
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!shown || submitButton.ariaBusy) return;
  submitButton.ariaBusy = "true";
  void act(submission(shown)).then(({ errors = {} }) => {
    submitButton.ariaBusy = null;
    showErrors(form, errors);
  });
});
