import { mean } from "../psychometrics/sums.js";
import { OMITTED } from "./responses.js";

export interface OptionRow {
  /** A letter or a digit, or "omitted". */
  option: string;
  students: number;
  /** Of those given the item. */
  percent: number;
  /** Its choosers' mean percent correct on the other items; null when nobody chose it. */
  meanRest: number | null;
}

/**
 * The options that each item offered. A file shows only those chosen, so an item is taken to have the commonest set
 * of options that holds all of its own. One that shows only the first two stays as it is: it may be true-or-false.
 */
export function optionsOffered(choices: (string | null)[][], key: string[]): string[][] {
  const shown = key.map((right, item) => {
    const chosen = new Set([right, ...choices.map((row) => row[item] ?? OMITTED)]);
    return [...chosen]
      .filter((choice) => choice !== OMITTED)
      .sort()
      .join("");
  });
  const items = new Map<string, number>();
  for (const set of shown) items.set(set, (items.get(set) ?? 0) + 1);
  const commonestFirst = [...items].sort(([a, m], [b, n]) => n - m || b.length - a.length).map(([set]) => set);
  return shown.map((own) => {
    const holdsOwn = (set: string): boolean => Array.from(own).every((option) => set.includes(option));
    const set = commonestFirst.find(holdsOwn) ?? own;
    return Array.from(own.length === 2 && set.startsWith(own) ? own : set);
  });
}

/** `choices` and `rest` have an entry for each student; `rest` runs from 0 to 1. */
export function optionTable(offered: string[], choices: (string | null)[], rest: (number | null)[]): OptionRow[] {
  const given = choices.filter((choice) => choice !== null).length;
  return [...offered, ...(choices.includes(OMITTED) ? [OMITTED] : [])].map((option) => {
    const choosers = rest.filter((_, student) => choices[student] === option);
    const known = choosers.filter((share) => share !== null);
    const meanRest = known.length > 0 ? 100 * mean(known) : null;
    return { option, students: choosers.length, percent: (100 * choosers.length) / given, meanRest };
  });
}
