import { clip, listOf } from "../common/words.js";

const SHOWN = 8;

/** "q1, q2 and q3", cut short when there are many. */
export function some(names: readonly string[]): string {
  const shown = names.slice(0, SHOWN).map((name) => clip(name, 40));
  return listOf(names.length > SHOWN ? [...shown, `${names.length - SHOWN} more`] : shown);
}

export function quoted(text: string): string {
  return `"${clip(text, 40)}"`;
}
