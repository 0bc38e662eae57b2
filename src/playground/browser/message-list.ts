import type { PageMessage } from "../page/protocol.js";
import { find, reconcile } from "./dom.js";
import { drawFrame, messageParts } from "./message.js";

/** Follows the newest message until the reader scrolls. A tall one is shown from its top, where the answer is. */
export class MessageList {
  private followedTo = 0;
  private newest?: PageMessage;

  constructor(private readonly list: HTMLElement) {
    list.addEventListener("load", () => this.following && this.follow(), { capture: true });
  }

  show(messages: PageMessage[], repliesTo?: (message: PageMessage) => number): void {
    const { list, following } = this;
    const newest = messages.at(-1);
    const sawLast = this.lastTop <= list.scrollTop + list.clientHeight;
    const frames = reconcile(
      list,
      messages.map((message) => [message.ts, () => drawFrame(message)]),
    );
    messages.forEach((message, index) => {
      reconcile(find(frames[index] ?? list, ".blocks", HTMLElement), messageParts(message, repliesTo?.(message)));
    });
    const isNew = newest?.ts !== this.newest?.ts;
    const answersReader = isNew && (!newest?.fromBot || newest.ephemeral);
    const moved = !messages.some(({ ts }) => ts === this.newest?.ts);
    if (following || moved || answersReader || (isNew && sawLast)) this.follow();
    this.newest = newest;
  }

  private get following(): boolean {
    return Math.abs(this.list.scrollTop - this.followedTo) < 2;
  }

  private get lastTop(): number {
    return (this.list.lastElementChild as HTMLElement | null)?.offsetTop ?? 0;
  }

  private follow(): void {
    this.list.scrollTop = this.lastTop;
    this.followedTo = this.list.scrollTop;
  }
}
