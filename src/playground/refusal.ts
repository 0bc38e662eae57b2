import type { z } from "zod";

/** Slack's `ok: false`. The message is the error code, and `details` join it in the answer. */
export class Refusal extends Error {
  override name = "Refusal";

  constructor(
    code: string,
    readonly details: object = {},
  ) {
    super(code);
  }

  static at(code: string, faults: { message: string; pointer: string }[]): Refusal {
    const messages = faults.map(({ message, pointer }) => `[ERROR] ${message} [json-pointer:${pointer}]`);
    return new Refusal(code, { response_metadata: { messages } });
  }
}

/** Slack calls a fault in a message's blocks `invalid_blocks`, and any other, a modal's too, `invalid_arguments`. */
export function parseArguments<T>(schema: z.ZodType<T>, args: unknown): T {
  const { success, data, error } = schema.safeParse(args);
  if (success) return data;
  throw Refusal.at(
    error.issues.every(({ path }) => path[0] === "blocks") ? "invalid_blocks" : "invalid_arguments",
    error.issues.map(({ message, path }) => ({ message, pointer: `/${path.join("/")}` })),
  );
}
