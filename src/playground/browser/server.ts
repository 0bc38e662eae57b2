import type { Action, Outcome, PageState, Upload } from "../page/protocol.js";
import { find } from "./dom.js";

const MAX_UPLOAD_MB = 50;
const PATIENCE_MS = 15_000;

export function watch(show: (state: PageState) => void): void {
  const offline = find(document, "#offline", HTMLElement);
  const events = new EventSource("/events");
  events.addEventListener("error", () => (offline.hidden = false));
  events.addEventListener("message", ({ data }: MessageEvent<string>) => {
    offline.hidden = true;
    show(JSON.parse(data) as PageState);
  });
}

/** Never rejects. A failure is shown in the open form if there is one, and otherwise over the chat. */
export async function act(action: Action | Promise<Action>): Promise<Outcome> {
  for (const notice of document.querySelectorAll(".failure")) notice.textContent = "";
  const outcome = await Promise.resolve(action)
    .then(post)
    .catch((error: unknown): Outcome => ({ failure: (error as Error).message }));
  const notice = document.querySelector("dialog[open] .failure") ?? find(document, "#failure", HTMLElement);
  if (outcome.failure) notice.textContent = outcome.failure;
  return outcome;
}

async function post(action: Action): Promise<Outcome> {
  // A message waits for a bot that is still starting, as in Slack.
  const signal = action.type === "say" ? null : AbortSignal.timeout(PATIENCE_MS);
  try {
    return (await (await fetch("/act", { method: "POST", body: JSON.stringify(action), signal })).json()) as Outcome;
  } catch {
    return { failure: "ItemPilot did not answer. Look in the terminal where you started it." };
  }
}

export async function uploads(files: File[]): Promise<Upload[]> {
  if (files.reduce((sum, { size }) => sum + size, 0) > MAX_UPLOAD_MB * 2 ** 20) {
    throw new Error(`The playground takes up to ${MAX_UPLOAD_MB} MB at a time. Send a smaller file.`);
  }
  return Promise.all(files.map(async (file) => ({ name: file.name, base64: await base64Of(file) })));
}

function base64Of(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).split(";base64,")[1] ?? "");
    reader.onerror = () => reject(new Error(`${file.name} could not be read. Attach it again.`));
    reader.readAsDataURL(file);
  });
}
