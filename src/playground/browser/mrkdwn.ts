// Slack's mrkdwn, read into rich text: https://docs.slack.dev/messaging/formatting-message-text
import type { RichTextElement, RichTextLeaf } from "../block-kit.js";
import { withEmoji } from "./emoji.js";

type Style = RichTextLeaf["style"];

const STYLES: Record<string, Style> = { "*": { bold: true }, _: { italic: true }, "~": { strike: true } };
/** Code, a token in angle brackets, or text between marks that stand at the edges of words. */
const SPAN = /`([^`\n]+)`|<([^<>\n]+)>|(?<![\p{L}\p{N}])([*_~])(?!\s|\3)(.+?)(?<!\s)\3(?![\p{L}\p{N}])/u;
const QUOTED_LINES = /((?:^(?:>|&gt;).*\n?)+)/m;

export function readMrkdwn(text: string): RichTextElement[] {
  return text.split(/\n?```\n?(.+?)\n?```\n?/s).flatMap((part, index): RichTextElement[] => {
    if (index % 2) return [{ type: "rich_text_preformatted", elements: [{ type: "text", text: unescape(part) }] }];
    return part.split(QUOTED_LINES).flatMap((lines, quoted): RichTextElement[] => {
      if (quoted % 2) return [{ type: "rich_text_quote", elements: leaves(lines.replace(/^(?:>|&gt;) ?/gm, "")) }];
      return lines ? [{ type: "rich_text_section", elements: leaves(lines) }] : [];
    });
  });
}

function leaves(text: string, style?: Style): RichTextLeaf[] {
  const match = SPAN.exec(text);
  if (!match) return text ? [{ type: "text", text: withEmoji(unescape(text)), style }] : [];
  const [whole, code, token, mark = "", inner = ""] = match;
  const span: RichTextLeaf[] = code
    ? [{ type: "text", text: unescape(code), style: { ...style, code: true } }]
    : token
      ? [{ ...tokenLeaf(token), style }]
      : leaves(inner, { ...style, ...STYLES[mark] });
  return [
    ...leaves(text.slice(0, match.index), style),
    ...span,
    ...leaves(text.slice(match.index + whole.length), style),
  ];
}

function tokenLeaf(token: string): RichTextLeaf {
  const [target = "", label] = unescape(token).split(/\|(.*)/);
  const id = target.slice(1);
  if (target.startsWith("@")) return { type: "user", user_id: id };
  if (target.startsWith("#")) return { type: "channel", channel_id: id };
  if (/^(?:https?|mailto):/.test(target)) return { type: "link", url: target, text: label };
  if (!target.startsWith("!")) return { type: "text", text: `<${unescape(token)}>` };
  if (id === "here" || id === "channel" || id === "everyone") return { type: "broadcast", range: id };
  return { type: "text", text: label ?? target };
}

function unescape(text: string): string {
  return text.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");
}
