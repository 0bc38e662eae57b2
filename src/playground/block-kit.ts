// The part of Block Kit that the stand-in accepts. Slack publishes no schema: the limits are those in the comments of
// @slack/types and at https://docs.slack.dev/reference/block-kit. Any other type or field is refused.
import { z } from "zod";

export const MAX_INPUT_LENGTH = 3000;
export const MAX_FILES = 10;
const MAX_TABLE_LENGTH = 10_000;

const string = (max: number) => z.string().min(1).max(max);
const flag = z.boolean().optional();
const id = string(255).optional();
const url = z.url().max(3000);
const typed = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.strictObject({ type: z.literal(type), ...shape });

const plainText = (max: number) => typed("plain_text", { text: string(max), emoji: flag });
const mrkdwn = (max: number) => typed("mrkdwn", { text: string(max), verbatim: flag });
const anyText = (max: number) => z.discriminatedUnion("type", [plainText(max), mrkdwn(max)]);

/** Refuses each element whose `key` an earlier one has taken. */
function unique<Key extends string>(key: Key) {
  return (elements: Partial<Record<Key, string>>[], context: z.RefinementCtx): void => {
    const names = elements.map((element) => element[key]);
    names.forEach((name, index) => {
      if (name !== undefined && names.indexOf(name) < index) {
        context.addIssue({ code: "custom", path: [index, key], message: `${key} "${name}" already exists` });
      }
    });
  };
}

const style = z.strictObject({ bold: flag, italic: flag, strike: flag, underline: flag, code: flag }).optional();
const text = typed("text", { text: z.string().min(1), style });
const link = typed("link", { url, text: z.string().optional(), unsafe: flag, style });
const leaf = z.discriminatedUnion("type", [
  text,
  link,
  typed("emoji", { name: string(255), unicode: z.string().optional(), style }),
  typed("user", { user_id: string(255), style }),
  typed("usergroup", { usergroup_id: string(255), style }),
  typed("channel", { channel_id: string(255), style }),
  typed("broadcast", { range: z.enum(["here", "channel", "everyone"]), style }),
]);
const border = z.literal([0, 1]).optional();
const richTextSection = typed("rich_text_section", { elements: z.array(leaf).min(1) });
const richTextElement = z.discriminatedUnion("type", [
  richTextSection,
  typed("rich_text_quote", { elements: z.array(leaf).min(1), border }),
  typed("rich_text_preformatted", { elements: z.array(z.discriminatedUnion("type", [text, link])).min(1), border }),
  typed("rich_text_list", {
    elements: z.array(richTextSection).min(1),
    style: z.enum(["bullet", "ordered"]),
    indent: z.int().min(0).max(8).optional(),
    offset: z.int().min(0).optional(),
    border,
  }),
]);
const richText = typed("rich_text", { block_id: id, elements: z.array(richTextElement).min(1) });

const cell = z.discriminatedUnion("type", [
  typed("raw_text", { text: z.string().min(1) }),
  typed("raw_number", { value: z.number(), text: z.string().min(1) }),
  richText,
]);
const column = z.strictObject({ align: z.enum(["left", "center", "right"]).optional(), is_wrapped: flag });
const table = typed("table", {
  block_id: id,
  rows: z
    .array(z.array(cell).min(1).max(20))
    .min(1)
    .max(100)
    .refine((rows) => textLength(rows) <= MAX_TABLE_LENGTH, `must hold at most ${MAX_TABLE_LENGTH} characters`),
  column_settings: z.array(column.nullable()).max(20).optional(),
});

const slackFile = z
  .strictObject({ id: z.string().regex(/^F[A-Z0-9]{8,}$/), url })
  .partial()
  .refine((file) => !file.id !== !file.url, "must have either id or url");
const imageElement = typed("image", {
  alt_text: string(2000),
  image_url: url.optional(),
  slack_file: slackFile.optional(),
}).refine((image) => !image.image_url !== !image.slack_file, "must have either image_url or slack_file");

const buttonStyle = z.enum(["primary", "danger"]).optional();
const confirm = z.strictObject({
  title: plainText(100).optional(),
  text: anyText(300),
  confirm: plainText(30).optional(),
  deny: plainText(30).optional(),
  style: buttonStyle,
});
const button = typed("button", {
  action_id: id,
  text: plainText(75),
  value: string(2000).optional(),
  url: url.optional(),
  style: buttonStyle,
  confirm: confirm.optional(),
  accessibility_label: string(75).optional(),
});

const field = { action_id: id, placeholder: plainText(150).optional(), focus_on_load: flag };
const textInput = typed("plain_text_input", {
  ...field,
  initial_value: z.string().max(MAX_INPUT_LENGTH).optional(),
  multiline: flag,
  min_length: z.int().min(0).max(MAX_INPUT_LENGTH).optional(),
  max_length: z.int().min(1).max(MAX_INPUT_LENGTH).optional(),
});
const option = <Text extends z.ZodType>(text: Text) =>
  z.strictObject({ text, value: string(75), description: text.optional() });
const menuOption = option(plainText(75));
const listOption = option(anyText(75));
const listOptions = z.array(listOption).min(1).max(10).superRefine(unique("value"));
const notOffered = (key: string) => ({ path: [key], error: "must be among the options" });
// Parsing puts keys in one order, so equal options have equal JSON.
const offers = (options: object[], chosen?: object) =>
  !chosen || options.some((one) => JSON.stringify(one) === JSON.stringify(chosen));
const select = typed("static_select", {
  ...field,
  options: z.array(menuOption).min(1).max(100).superRefine(unique("value")),
  initial_option: menuOption.optional(),
}).refine(({ options, initial_option }) => offers(options, initial_option), notOffered("initial_option"));
const list = { action_id: id, focus_on_load: flag, options: listOptions };
const radioButtons = typed("radio_buttons", { ...list, initial_option: listOption.optional() }).refine(
  ({ options, initial_option }) => offers(options, initial_option),
  notOffered("initial_option"),
);
const checkboxes = typed("checkboxes", { ...list, initial_options: listOptions.optional() }).refine(
  ({ options, initial_options = [] }) => initial_options.every((chosen) => offers(options, chosen)),
  notOffered("initial_options"),
);
const fileInput = typed("file_input", {
  action_id: id,
  filetypes: z.array(z.string().min(1)).optional(),
  max_files: z.int().min(1).max(MAX_FILES).optional(),
});
const input = typed("input", {
  block_id: id,
  label: plainText(2000),
  hint: plainText(2000).optional(),
  optional: flag,
  element: z.discriminatedUnion("type", [textInput, select, radioButtons, checkboxes, fileInput]),
});

const modalBlock = z.discriminatedUnion("type", [
  typed("section", {
    block_id: id,
    text: anyText(3000).optional(),
    fields: z.array(anyText(2000)).min(1).max(10).optional(),
    accessory: z.discriminatedUnion("type", [button, imageElement]).optional(),
    expand: flag,
  }).refine((section) => section.text ?? section.fields, "must have text or fields"),
  typed("header", { block_id: id, text: plainText(150) }),
  typed("context", {
    block_id: id,
    elements: z
      .array(z.discriminatedUnion("type", [plainText(3000), mrkdwn(3000), imageElement]))
      .min(1)
      .max(10),
  }),
  typed("divider", { block_id: id }),
  imageElement.safeExtend({ block_id: id, title: plainText(2000).optional() }),
  typed("actions", { block_id: id, elements: z.array(button).min(1).max(25).superRefine(unique("action_id")) }),
  richText,
  input,
]);

export const messageBlocks = z
  .array(z.discriminatedUnion("type", [...modalBlock.options, table]))
  .max(50)
  .superRefine(unique("block_id"))
  .refine((blocks) => blocks.filter(({ type }) => type === "table").length <= 1, "must hold at most one table")
  .refine(
    (blocks) => !blocks.some((block) => block.type === "input" && block.element.type === "file_input"),
    "must not hold a file_input, which works only in modals",
  );

export const modal = typed("modal", {
  title: plainText(24),
  submit: plainText(24).optional(),
  close: plainText(24).optional(),
  blocks: z.array(modalBlock).max(100).superRefine(unique("block_id")),
  private_metadata: z.string().max(3000).default(""),
  callback_id: z.string().max(255).default(""),
  clear_on_close: flag,
  notify_on_close: flag,
}).refine(({ blocks, submit }) => submit ?? blocks.every(({ type }) => type !== "input"), {
  path: ["submit"],
  error: "is required in a modal with inputs",
});

export const homeTab = typed("home", { blocks: z.array(modalBlock).max(100).superRefine(unique("block_id")) });

export type Block = z.infer<typeof messageBlocks>[number];
export type IdentifiedBlock = Block & { block_id: string };
export type InputBlock = Extract<IdentifiedBlock, { type: "input" }>;
export type Button = z.infer<typeof button>;
export type Image = z.infer<typeof imageElement>;
export type TextObject = z.infer<ReturnType<typeof anyText>>;
export type Modal = z.infer<typeof modal>;
export type RichTextElement = z.infer<typeof richTextElement>;
export type RichTextLeaf = z.infer<typeof leaf>;

/** Slack makes up the ids that an app leaves out. */
export function withIds(blocks: Block[]): IdentifiedBlock[] {
  return blocks.map((block, index) => ({
    block_id: `block-${index}`,
    ...block,
    ...(block.type === "actions" && {
      elements: block.elements.map((one, at) => ({ action_id: `action-${at}`, ...one })),
    }),
  })) as IdentifiedBlock[];
}

/** Every object inside `value`, in document order, with its JSON pointer. */
export function* nodesOf(value: unknown, pointer = ""): Generator<{ node: Record<string, unknown>; pointer: string }> {
  if (typeof value !== "object" || value === null) return;
  yield { node: value as Record<string, unknown>, pointer };
  for (const [key, child] of Object.entries(value)) yield* nodesOf(child, `${pointer}/${key}`);
}

function textLength(value: unknown): number {
  return [...nodesOf(value)].reduce((sum, { node }) => sum + (typeof node.text === "string" ? node.text.length : 0), 0);
}
