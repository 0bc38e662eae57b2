import { count } from "../common/words.js";
import { namesStudents, type Column } from "./columns.js";
import { quoted, some } from "./names.js";
import { FileFault } from "./responses.js";
import type { Row } from "./rows.js";
import type { Table } from "./table.js";

const keyLabel = /^(?:(?:answer|scoring)[ _-]?)?key:?$|^(?:correct[ _-]?)?answers?:?$/i;
const summaryLabel =
  /^(?:(?:grand )?totals?|sum|mean|average|p[ _-]?values?|(?:percent|%) ?correct|max(?:imum)? (?:points|score)|points possible):?$/i;

/** Scanners and spreadsheets put a key or totals among the students, labelled in the row's first filled cell. */
export function withoutLabelledRows(table: Table): { table: Table; keyRow?: Row } {
  const labelled = (label: RegExp): Row[] =>
    table.rows.filter(({ cells }) => label.test(cells.find((cell) => cell.trim() !== "")?.trim() ?? ""));
  const [keyRow, secondKey] = labelled(keyLabel);
  if (secondKey)
    throw new FileFault(secondKey.where, "This is a second key. Put each form of the test in its own file.");
  const summaries = new Set(labelled(summaryLabel));
  const rows = table.rows.filter((row) => !summaries.has(row));
  if (keyRow && keyRow !== rows[0] && keyRow !== rows.at(-1)) {
    throw new FileFault(
      keyRow.where,
      "If this row is the key, move it under the header. If it is a student, relabel it.",
    );
  }
  const notes = [...table.notes];
  if (summaries.size > 0)
    notes.push(`Skipped as totals, not students: ${some([...summaries].map(({ where }) => where))}.`);
  return {
    table: { ...table, rows: rows.filter((row) => row !== keyRow), notes },
    keyRow,
  };
}

/** Drops rows with every item blank, which --blank-is-wrong would otherwise turn from absent into a score of 0. */
export function presentStudents(table: Table, columns: Column[]): Table {
  const rows = table.rows.filter(({ cells }) => columns.some(({ index }) => cells[index]?.trim()));
  const notes = [...table.notes];
  if (rows.length < table.rows.length) {
    notes.push(`Left out, with every item blank: ${count(table.rows.length - rows.length, "student")}.`);
  }
  const idColumn = table.header.cells.findIndex(namesStudents);
  const ids = rows.map(({ cells }) => cells[idColumn]?.trim() ?? "").filter(Boolean);
  const seen = new Set<string>();
  const repeated = new Set(ids.filter((id) => seen.size === seen.add(id).size));
  if (repeated.size > 0) {
    notes.push(`Each row counts as a different student, though these ids recur: ${some([...repeated].map(quoted))}.`);
  }
  return { ...table, rows, notes };
}
