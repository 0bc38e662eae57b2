import { readdirSync, readFileSync } from "node:fs";
import type { z } from "zod";

/** A path in the package. `src/` and `dist/` lie equally deep, so one relative path serves both. */
const inPackage = (path: string): URL => new URL(`../../${path}`, import.meta.url);

export function packageFiles(folder: string): string[] {
  return readdirSync(inPackage(folder)).sort();
}

export function packageText(path: string): string {
  return readFileSync(inPackage(path), "utf8");
}

export function packageJson<T>(path: string, schema: z.ZodType<T>): T {
  return schema.parse(JSON.parse(packageText(path)));
}
