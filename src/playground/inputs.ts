// What a modal's inputs hold at first, and what they send once filled in.
import { z } from "zod";
import { type InputBlock, MAX_FILES, MAX_INPUT_LENGTH, type Modal, withIds } from "./block-kit.js";
import { wireFile } from "./wire.js";
import type { DraftFile, View, Workspace } from "./workspace.js";

const MAX_FILE_BYTES = 10 * 1024 * 1024;

/** Text; the value of an option; for checkboxes, the values of those ticked; or files. */
export type InputValue = string | string[] | DraftFile[];

const filesSchema = z.array(z.object({ name: z.string(), content: z.union([z.string(), z.instanceof(Uint8Array)]) }));

/** Slack's client would not let the user submit this input. */
export class InputError extends Error {
  override name = "InputError";

  constructor(
    readonly blockId: string,
    readonly fault: string,
  ) {
    super(`The input "${blockId}" ${fault}.`);
  }
}

export function inputsOf({ blocks }: Modal): InputBlock[] {
  return withIds(blocks).filter((block) => block.type === "input");
}

export function initialValue({ element }: InputBlock): string | string[] | undefined {
  if (element.type === "file_input") return undefined;
  if (element.type === "checkboxes") return element.initial_options?.map(({ value }) => value);
  return element.type === "plain_text_input" ? element.initial_value : element.initial_option?.value;
}

/** The `state.values` of a submission. */
export function fillIn(workspace: Workspace, view: View, typed: Record<string, InputValue>): object {
  const unknown = Object.keys(typed).find((blockId) => !(blockId in view.initialValues));
  if (unknown) throw new Error(`The modal has no input "${unknown}".`);
  const upload = (file: DraftFile): object => wireFile(workspace, workspace.addFile(file, view.user));
  const entries = inputsOf(view).map((input) => {
    const { type, action_id = "action" } = input.element;
    const value = typed[input.block_id] ?? view.initialValues[input.block_id];
    return [input.block_id, { [action_id]: { type, ...stateOf(input, value, upload) } }] as const;
  });
  return Object.fromEntries(entries);
}

function stateOf(
  { block_id, optional, element }: InputBlock,
  value: InputValue | undefined,
  upload: (file: DraftFile) => object,
): object {
  const refuse = (fault: string): never => {
    throw new InputError(block_id, fault);
  };
  const given = <T>(schema: z.ZodType<T>, kind: string): T => schema.safeParse(value).data ?? refuse(`takes ${kind}`);
  const pick = (options: { value: string }[], chosen: string): object =>
    options.find((option) => option.value === chosen) ?? refuse(`has no option "${chosen}"`);
  const empty = !value?.length;
  if (empty && !optional) refuse("is required");

  switch (element.type) {
    case "static_select":
    case "radio_buttons":
      return { selected_option: empty ? null : pick(element.options, given(z.string(), "one value")) };
    case "checkboxes": {
      const ticked = empty ? [] : given(z.array(z.string()), "a list of values");
      return { selected_options: ticked.map((one) => pick(element.options, one)) };
    }
    case "file_input": {
      // Slack promises nothing for `filetypes`, so a file of any type gets through.
      const { max_files: max = MAX_FILES } = element;
      const files = empty ? [] : given(filesSchema, "a list of files");
      if (files.length > max) refuse(`takes at most ${max} ${max === 1 ? "file" : "files"}`);
      if (files.some(({ content }) => Buffer.byteLength(content) > MAX_FILE_BYTES)) refuse("takes files up to 10 MB");
      return { files: files.map(upload) };
    }
    case "plain_text_input": {
      if (empty) return { value: null };
      const { min_length: min = 0, max_length: max = MAX_INPUT_LENGTH } = element;
      const { length } = given(z.string(), "text");
      if (length < min || length > max) refuse(`takes ${min} to ${max} characters, not ${length}`);
      return { value };
    }
  }
}
