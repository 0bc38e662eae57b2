import { readFileSync } from "node:fs";
import type { z } from "zod";

/** Reads a file shipped with the package. `src/` and `dist/` lie equally deep, so one relative path serves both. */
export function packageText(path: string): string {
  return readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
}

export function packageJson<T>(path: string, schema: z.ZodType<T>): T {
  return schema.parse(JSON.parse(packageText(path)));
}
