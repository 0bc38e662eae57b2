// Turns what Slack's composer sends back into the text that its user saw. A message's `text` field is only a fallback:
// it loses list numbers and tables, and cannot tell bold from asterisks.
import { z } from "zod";

/** Any block or element. Unknown kinds give what text they have. */
export const nodeSchema = z.object({
  type: z.string().catch(""),
  text: z.string().optional().catch(undefined),
  url: z.string().optional(),
  name: z.string().optional(),
  user_id: z.string().optional(),
  range: z.string().optional(),
  value: z.union([z.string(), z.number()]).optional().catch(undefined),
  style: z.union([z.string(), z.object({ bold: z.boolean().optional(), strike: z.boolean().optional() })]).nullish(),
  indent: z.int().min(0).max(20).optional().catch(undefined),
  offset: z.int().min(0).optional().catch(undefined),
  get elements(): z.ZodOptional<z.ZodArray<typeof nodeSchema>> {
    return z.array(nodeSchema).optional();
  },
  get rows(): z.ZodOptional<z.ZodArray<z.ZodArray<z.ZodNullable<typeof nodeSchema>>>> {
    return z.array(z.array(nodeSchema.nullable())).optional();
  },
});
type Node = z.infer<typeof nodeSchema>;

function leafText(leaf: Node, botUserId: string): string {
  switch (leaf.type) {
    case "link":
      return leaf.text ?? leaf.url ?? "";
    // Slack may take the middle of 1:100:5 for an emoji.
    case "emoji":
      return `:${leaf.name ?? ""}:`;
    case "user":
      return leaf.user_id === botUserId ? "" : "@someone";
    case "broadcast":
      return `@${leaf.range ?? ""}`;
    default:
      return leaf.text ?? String(leaf.value ?? "");
  }
}

/** Struck-out words are a writer's deletions. Bold is marked line by line, since it may mark a key. */
function runText(leaves: Node[] = [], botUserId: string, markBold: boolean): string {
  const runs: { text: string; bold: boolean }[] = [];
  for (const leaf of leaves) {
    const { bold = false, strike = false } = typeof leaf.style === "object" ? (leaf.style ?? {}) : {};
    if (strike) continue;
    const last = runs.at(-1);
    if (last?.bold === bold) last.text += leafText(leaf, botUserId);
    else runs.push({ text: leafText(leaf, botUserId), bold });
  }
  return runs.map(({ text, bold }) => (bold && markBold ? text.replace(/\S(?:.*\S)?/g, "**$&**") : text)).join("");
}

const romans = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x"];

/** A list's numbers are not in its items. Slack counts 1, then a, then i, as lists nest. */
function marker({ style, indent = 0, offset = 0 }: Node, index: number): string {
  if (style !== "ordered") return "•";
  const place = offset + index;
  const labels = [undefined, place < 26 ? String.fromCharCode(97 + place) : undefined, romans[place]];
  return `${labels[indent % 3] ?? place + 1}.`;
}

function richText({ elements = [] }: Node, botUserId: string, markBold = true): string {
  return elements
    .map((part) =>
      part.type === "rich_text_list"
        ? (part.elements ?? [])
            .map(
              (entry, index) =>
                `${"    ".repeat(part.indent ?? 0)}${marker(part, index)} ${runText(entry.elements, botUserId, markBold)}`,
            )
            .join("\n")
        : runText(part.elements, botUserId, markBold).replace(/\n$/, ""),
    )
    .join("\n");
}

/** Undefined when there is no rich text. */
export function composedText(blocks: Node[], botUserId: string): string | undefined {
  const texts = blocks.filter(({ type }) => type === "rich_text").map((block) => richText(block, botUserId));
  return texts.length ? texts.join("\n") : undefined;
}

/** Each table of pasted cells, as tab-separated text. */
export function tableTexts(blocks: Node[], botUserId: string): string[] {
  const cellText = (cell: Node | null): string => {
    const text = cell ? (cell.elements ? richText(cell, botUserId, false) : leafText(cell, botUserId)) : "";
    return /[\t\n]|^"/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  return blocks.flatMap(({ rows }) => rows?.map((row) => row.map(cellText).join("\t")).join("\n") ?? []);
}

/** Slack's escaped text: `<...>` tokens are resolved first, and `&amp;` is decoded last. */
export function decodedText(text: string, botUserId: string): string {
  return text
    .replace(/<((?:[@#!]|https?:|mailto:|tel:)[^<>|]*)(?:\|([^<>]*))?>/g, (_, target: string, label?: string) =>
      target === `@${botUserId}` ? "" : (label ?? (target.startsWith("@") ? "@someone" : target.replace(/^!/, "@"))),
    )
    .replace(/^&gt; /gm, "")
    .replace(/^( *(?:\(?[A-Ja-j][.)] +)?)\*(\S(?:[^*\n]*\S)?)\* *$/gm, "$1**$2**")
    .replaceAll("&lt;", "<")
    .replaceAll("&gt;", ">")
    .replaceAll("&amp;", "&");
}
