import { createHash } from "node:crypto";

/** 128 bits of SHA-256, in hex. Stored draw ids depend on this: changing it empties every team's cache. */
export function hashOf(...parts: (string | number)[]): string {
  return createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 32);
}

/** A seed below 2³¹, which every endpoint accepts. */
export function seedOf(...parts: (string | number)[]): number {
  return Number.parseInt(hashOf(...parts).slice(0, 8), 16) >>> 1;
}
