/** A fault that the user can mend. Its message names the cause and the mend, and is shown as written. */
export class UserError extends Error {
  override name = "UserError";

  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
