import type { RichTextElement, RichTextLeaf } from "./block-kit.js";

const MARKS = { code: "`", italic: "_", strike: "~", bold: "*" } as const;

/** The `text` that Slack sends beside a `rich_text` block: bold and typed asterisks look alike, and lists are lines. */
export function lossyText(elements: RichTextElement[]): string {
  const parts = elements.map(elementText);
  return parts.map((part, index) => (index === parts.length - 1 || part.endsWith("\n") ? part : `${part}\n`)).join("");
}

function elementText(element: RichTextElement): string {
  switch (element.type) {
    case "rich_text_section":
      return leavesText(element.elements);
    case "rich_text_quote":
      return leavesText(element.elements).replace(/^/gm, "&gt; ");
    case "rich_text_preformatted":
      return `\`\`\`${leavesText(element.elements)}\`\`\``;
    case "rich_text_list": {
      const { style, indent = 0, offset = 0 } = element;
      const lines = element.elements.map(
        (item, index) => `${"    ".repeat(indent)}${marker(style, indent, offset + index)} ${elementText(item)}`,
      );
      return lines.join("\n");
    }
  }
}

function marker(style: "bullet" | "ordered", indent: number, position: number): string {
  if (style === "bullet") return indent % 2 ? "◦" : "•";
  return indent % 2 ? `${String.fromCharCode(97 + (position % 26))}.` : `${position + 1}.`;
}

function leavesText(leaves: RichTextLeaf[]): string {
  const styled = (leaf: RichTextLeaf): string =>
    Object.entries(MARKS).reduce(
      (text, [name, mark]) => (leaf.style?.[name as keyof typeof MARKS] ? `${mark}${text}${mark}` : text),
      leafText(leaf),
    );
  return leaves.map(styled).join("");
}

function leafText(leaf: RichTextLeaf): string {
  switch (leaf.type) {
    case "text":
      return escape(leaf.text);
    case "link":
      return `<${escape(leaf.text ? `${leaf.url}|${leaf.text}` : leaf.url)}>`;
    case "emoji":
      return `:${leaf.name}:`;
    case "user":
      return `<@${leaf.user_id}>`;
    case "usergroup":
      return `<!subteam^${leaf.usergroup_id}>`;
    case "channel":
      return `<#${leaf.channel_id}>`;
    case "broadcast":
      return `<!${leaf.range}>`;
  }
}

export function escape(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}
