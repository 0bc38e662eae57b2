import { UserError } from "../common/user-error.js";
import { count } from "../common/words.js";
import { codeOf, kindOf } from "./codes.js";
import type { Column } from "./columns.js";
import { quoted } from "./names.js";

/** Each item's right option, from "B,D,A", "B D A" or "BDA". */
export function parseKey(text: string, columns: Column[]): string[] {
  const parts = text
    .trim()
    .replace(/[,;]$/, "")
    .split(/\s*[,;]\s*|\s+/);
  const key = (parts.length === 1 ? Array.from(parts[0] ?? "") : parts).map(codeOf);
  const odd = key.findIndex((code) => !kindOf(code));
  if (odd >= 0) {
    throw new UserError(
      "bad_key",
      `Entry ${odd + 1} of the key is ${quoted(key[odd] ?? "")}. Give one letter or digit for each item, as in --key B,D,A.`,
    );
  }
  if (key.length !== columns.length) {
    throw new UserError(
      "bad_key",
      `The key has ${count(key.length, "answer")}, but the file has ${count(columns.length, "item")}, from ` +
        `${columns[0]?.name ?? ""} to ${columns.at(-1)?.name ?? ""}. Give one answer for each, in the columns' order, ` +
        "or say which columns are items with --items or --ignore.",
    );
  }
  return key;
}

/** A key goes by position, so it is worth saying when the columns have been sorted as text (q1, q10, q2) or moved. */
export function keyOrderNotes(columns: Column[]): string[] {
  const { compare } = new Intl.Collator("en", { numeric: true });
  const names = columns.map(({ name }) => name);
  const early = names.findIndex((name, at) => compare(name, names[at + 1] ?? name) > 0);
  if (early < 0 || !names.every((name) => /\d/.test(name))) return [];
  const order = `${names[early] ?? ""} comes before ${names[early + 1] ?? ""}`;
  return [`The key was applied in the columns' order, in which ${order}. Check that it was written in that order.`];
}

/**
 * The codes that are options: those joined to some key by an unbroken run of codes in use. So with keys from 1 to 5,
 * an 8 or a 9 is no option. Nor is a 0 that is never the key, which by custom means no answer.
 */
export function optionCodes(key: string[], used: Set<string>): Set<string> {
  const options = new Set(key);
  // A set's iterator also visits what is added on the way.
  for (const code of options) {
    for (const next of neighbours(code)) if (used.has(next) && next !== "0") options.add(next);
  }
  return options;
}

function neighbours(code: string): string[] {
  const beside = [-1, 1].map((step) => String.fromCharCode(code.charCodeAt(0) + step));
  // Tests that label options F, G, H, J skip the I.
  return [...beside, ...({ H: ["J"], J: ["H"], T: ["F"], F: ["T"], Y: ["N"], N: ["Y"] }[code] ?? [])];
}
