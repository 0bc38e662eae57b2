import type { z } from "zod";
import { parseArguments } from "../refusal.js";
import type { Workspace } from "../workspace.js";

/** Returns the fields that go beside `ok: true`, or throws a Refusal. */
export type Method = (workspace: Workspace, args: unknown) => object;

export function method<T>(
  scope: string | null,
  schema: z.ZodType<T>,
  run: (workspace: Workspace, args: T) => object,
): Method {
  return (workspace, args) => {
    if (scope) workspace.requireScope(scope);
    return run(workspace, parseArguments(schema, args));
  };
}
