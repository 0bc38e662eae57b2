import { codeOf, kindOf } from "./codes.js";
import { itemColumns, type Column } from "./columns.js";
import { checkGroupOptions, groupsOf } from "./groups.js";
import { keyOrderNotes, parseKey } from "./key.js";
import { quoted, some } from "./names.js";
import { FileFault, type ReadOptions, type Responses } from "./responses.js";
import type { Row } from "./rows.js";
import { scoreCells } from "./score.js";
import { presentStudents, withoutLabelledRows } from "./students.js";
import { tableOf } from "./table.js";

/**
 * Reads a delimited file with a column for each item and a row for each student. What it sets aside or assumes is in
 * `notes`. Throws a `FileFault` for a fault in the file, and a plain `UserError` for one in the options.
 */
export function readResponses(bytes: Uint8Array, options: ReadOptions = {}): Responses {
  checkGroupOptions(options);
  const { table: whole, keyRow } = withoutLabelledRows(tableOf(bytes));
  const found = itemColumns(whole, options, options.key !== undefined || keyRow !== undefined);
  const fullKey =
    options.key === undefined ? keyRow && keyIn(keyRow, found.columns) : parseKey(options.key, found.columns);
  const table = presentStudents(whole, found.columns);
  if (table.rows.length < 2)
    throw new FileFault("file", "Fewer than two students have answers. Add a row for each student.");

  const { scores, choices, notes: codeNotes } = scoreCells(table.rows, found.columns, fullKey, options);
  const { groups, notes: groupNotes } = groupsOf(table, options);
  const given = found.columns.map(({ index }, item) =>
    table.rows.some(({ cells }, student) => cells[index]?.trim() && scores[student]?.[item] !== null),
  );
  const ofGiven = <T>(row: T[]): T[] => row.filter((_, item) => given[item]);
  const unused = found.columns.filter((_, item) => !given[item]).map(({ name }) => name);
  if (given.length - unused.length < 2)
    throw new FileFault("file", "Fewer than two items have answers. Check --items and --not-given.");

  const notes = [...table.notes, ...found.notes, ...codeNotes, ...groupNotes];
  if (options.key !== undefined) notes.push(...keyOrderNotes(found.columns));
  if (keyRow)
    notes.push(`The key in ${keyRow.where} was ${options.key === undefined ? "used" : "passed over for --key"}.`);
  if (unused.length > 0) notes.push(`Left out, with no answers: ${some(unused)}.`);
  return {
    items: ofGiven(found.columns.map(({ name }, item) => ({ id: name, key: fullKey?.[item] }))),
    scores: scores.map(ofGiven),
    choices: choices?.map(ofGiven),
    groups,
    notes,
  };
}

function keyIn({ where, cells }: Row, columns: Column[]): string[] {
  return columns.map(({ index, name }) => {
    const code = codeOf(cells[index] ?? "");
    if (kindOf(code)) return code;
    throw new FileFault(
      `${where}, column ${name}`,
      `The key is ${quoted(code)}. Make it one letter or digit, or leave the column out with --ignore.`,
    );
  });
}
