import type { RichTextElement, RichTextLeaf, TextObject } from "../block-kit.js";
import { type Child, h } from "./dom.js";
import { withEmoji } from "./emoji.js";
import { readMrkdwn } from "./mrkdwn.js";

const TAGS = { code: "code", bold: "strong", italic: "em", strike: "s", underline: "u" } as const;
const MARKERS = { bullet: ["disc", "circle", "square"], ordered: ["decimal", "lower-alpha", "lower-roman"] };

let names: Record<string, string> = {};

export function learnNames(known: Record<string, string>): void {
  names = known;
}

export function nameOf(id: string): string {
  return names[id] ?? id;
}

export function plainText({ text, emoji }: { text: string; emoji?: boolean }): string {
  return emoji === false ? text : withEmoji(text);
}

export function drawText(text: TextObject): HTMLElement {
  return text.type === "mrkdwn" ? drawRichText(readMrkdwn(text.text)) : h("div", { class: "text" }, plainText(text));
}

export function drawRichText(elements: RichTextElement[]): HTMLElement {
  return h("div", { class: "text" }, ...elements.map(drawElement));
}

/** Any other kind of address, such as `javascript:`, leads nowhere. */
export function drawLink(url: string, ...children: Child[]): HTMLAnchorElement {
  return h("a", { href: /^(?:https?|mailto):/i.test(url) && url, target: "_blank", rel: "noreferrer" }, ...children);
}

function drawElement(element: RichTextElement): HTMLElement {
  if (element.type !== "rich_text_list") {
    const tags = { rich_text_section: "div", rich_text_quote: "blockquote", rich_text_preformatted: "pre" } as const;
    return h(tags[element.type], {}, ...element.elements.map(drawLeaf));
  }
  const { style, indent = 0, offset = 0, elements } = element;
  const items = elements.map((item) => h("li", {}, ...item.elements.map(drawLeaf)));
  const list = style === "ordered" ? h("ol", { start: offset + 1 }, ...items) : h("ul", {}, ...items);
  Object.assign(list.style, { listStyleType: MARKERS[style][indent % 3], marginLeft: `${indent * 1.5}em` });
  return list;
}

function drawLeaf(leaf: RichTextLeaf): Child {
  return Object.entries(TAGS).reduce(
    (inner, [style, tag]) => (leaf.style?.[style as keyof typeof TAGS] ? h(tag, {}, inner) : inner),
    drawUnstyled(leaf),
  );
}

function drawUnstyled(leaf: RichTextLeaf): Child {
  const mention = (name: string): Child => h("span", { class: "mention" }, name);
  switch (leaf.type) {
    case "text":
      return leaf.text;
    case "link":
      return drawLink(leaf.url, leaf.text ?? leaf.url);
    case "emoji":
      return withEmoji(`:${leaf.name}:`);
    case "user":
      return mention(`@${nameOf(leaf.user_id)}`);
    case "usergroup":
      return mention(`@${leaf.usergroup_id}`);
    case "channel":
      return mention(`#${nameOf(leaf.channel_id)}`);
    case "broadcast":
      return mention(`@${leaf.range}`);
  }
}
