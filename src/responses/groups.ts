import { UserError } from "../common/user-error.js";
import { count } from "../common/words.js";
import { codeOf, isMissingMark } from "./codes.js";
import { findColumn } from "./columns.js";
import { quoted, some } from "./names.js";
import type { Groups, ReadOptions } from "./responses.js";
import type { Table } from "./table.js";

export function checkGroupOptions({ group, focal, reference }: ReadOptions): void {
  if ((group === undefined) === (focal === undefined) && (reference === undefined || group !== undefined)) return;
  throw new UserError("incomplete_groups", "DIF needs both --group and --focal, as in --group gender --focal F.");
}

/** Sorts the students for DIF. Unless a reference group is named, it is everyone with some other value than the focal. */
export function groupsOf(table: Table, options: ReadOptions): { groups?: Groups; notes: string[] } {
  if (options.group === undefined || options.focal === undefined) return { notes: [] };
  const index = findColumn(table, options.group, "--group");
  const column = table.header.cells[index] ?? "";
  const cells = table.rows.map(({ cells }) => (cells[index] ?? "").trim().normalize());
  const codes = cells.map(codeOf);
  const spellings = new Map<string, string>();
  codes.forEach((code, student) => {
    if (code !== "" && !spellings.has(code)) spellings.set(code, cells[student] ?? "");
  });
  const named = (value: string, option: string): string => {
    const code = codeOf(value.normalize());
    if (spellings.has(code)) return code;
    const present = spellings.size > 0 ? `It holds ${some([...spellings.values()].map(quoted))}.` : "It is empty.";
    throw new UserError("unknown_group", `${option} is ${quoted(value)}, but nobody has that in ${column}. ${present}`);
  };

  const focal = named(options.focal, "--focal");
  const others =
    options.reference === undefined
      ? [...spellings.keys()].filter((code) => !isMissingMark(code))
      : [named(options.reference, "--reference")];
  const reference = new Set(others.filter((code) => code !== focal));
  if (reference.size === 0) {
    throw new UserError(
      "unknown_group",
      `DIF needs a second group in ${column} to compare with ${quoted(options.focal)}. Check --group and --reference.`,
    );
  }
  const members = codes.map((code) => (code === focal ? "focal" : reference.has(code) ? "reference" : null));
  const spelled = (code: string): string => spellings.get(code) ?? code;
  const groups: Groups = { column, focal: spelled(focal), reference: [...reference].map(spelled), members };

  const notes = [];
  const outside = members.filter((member) => member === null).length;
  if (outside > 0) notes.push(`Left out of DIF, being in neither group: ${count(outside, "student")}.`);
  if (reference.size > 1)
    notes.push(
      `The reference group pools ${some(groups.reference.map(quoted))}. To compare with one, use --reference.`,
    );
  return { groups, notes };
}
