import { button, find, h } from "./dom.js";
import type { Place } from "./place.js";
import { act, uploads } from "./server.js";

/** The box in which a message is written. Files come by its button, by pasting or by dropping them on its pane. */
export class Composer {
  private readonly text: HTMLTextAreaElement;
  private readonly mention: HTMLInputElement;
  private place: Place = { channel: "" };
  private direct = false;
  private files: File[] = [];

  constructor(private readonly pane: HTMLElement) {
    pane.append(find(document, "#composer", HTMLTemplateElement).content.cloneNode(true));
    this.text = find(pane, "textarea", HTMLTextAreaElement);
    this.mention = find(pane, "[type=checkbox]", HTMLInputElement);
    const picker = find(pane, "[type=file]", HTMLInputElement);

    find(pane, ".attach", HTMLElement).addEventListener("click", () => picker.click());
    picker.addEventListener("change", () => {
      this.attach(picker.files);
      picker.value = "";
    });
    this.text.addEventListener("paste", ({ clipboardData }) => {
      // Word and Excel put a picture of the copied text beside the text.
      if (!clipboardData?.types.includes("text/plain")) this.attach(clipboardData?.files);
    });
    pane.addEventListener("dragover", (event) => event.preventDefault());
    pane.addEventListener("drop", (event) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      this.attach(event.dataTransfer.files);
    });
    this.text.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && !event.shiftKey && !event.isComposing) void this.sendDraft(event);
    });
    find(pane, ".composer", HTMLFormElement).addEventListener("submit", (event) => void this.sendDraft(event));
  }

  get isEmpty(): boolean {
    return !this.text.value.trim() && this.files.length === 0;
  }

  /** On a narrow screen, a thread can hide the box that has the focus. */
  get inUse(): boolean {
    return document.activeElement === this.text && this.text.offsetParent !== null;
  }

  aim(place: Place, direct: boolean, label: string): void {
    this.place = place;
    this.direct = direct;
    this.text.placeholder = this.text.ariaLabel = label;
    find(this.pane, ".mentioning", HTMLElement).hidden = direct;
  }

  focus(): void {
    this.text.focus();
  }

  private async sendDraft(event: Event): Promise<void> {
    event.preventDefault();
    if (this.isEmpty) return;
    const { files, place } = this;
    const draft = { text: this.text.value.trim(), mention: !this.direct && this.mention.checked };
    this.text.value = "";
    this.hold([]);
    const { failure } = await act(uploads(files).then((files) => ({ type: "say", ...place, ...draft, files })));
    if (!failure) return;
    this.text.value ||= draft.text;
    this.hold([...files, ...this.files]);
  }

  private attach(files?: FileList | null): void {
    this.hold([...this.files, ...(files ?? [])]);
  }

  private hold(files: File[]): void {
    this.files = files;
    const chips = files.map((file) => {
      const remove = (): void => {
        this.hold(files.filter((other) => other !== file));
        this.focus();
      };
      return h("li", {}, file.name, button({ "aria-label": `Remove ${file.name}` }, remove, "×"));
    });
    find(this.pane, ".attached", HTMLElement).replaceChildren(...chips);
  }
}
