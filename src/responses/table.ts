import { UserError } from "../common/user-error.js";
import { count, oneLine } from "../common/words.js";
import { decodeText } from "../items/decode.js";
import { limits } from "../items/limits.js";
import { delimitedRows } from "../items/tables/delimited.js";
import type { Row } from "../items/tables/rows.js";
import { codeOf, kindOf } from "./codes.js";
import { quoted, some } from "./names.js";
import { FileFault } from "./responses.js";

/** A header and the rows under it, all equally wide. */
export interface Table {
  header: Row;
  rows: Row[];
  notes: string[];
}

const LAYOUT = "It needs a header row that names the items, then a row for each student.";
const HEADER_SEARCH_ROWS = 50;
const SAMPLE_CHARACTERS = 200_000;

export function tableOf(bytes: Uint8Array): Table {
  const all = rowsOf(bytes).filter((row) => filled(row).length > 0);
  const widest = Math.max(0, ...all.slice(0, HEADER_SEARCH_ROWS).map((row) => filled(row).length));
  if (widest < 2) {
    const cause =
      widest === 0 ? "The file is empty." : "The file has one column: no comma, semicolon or tab was found.";
    throw new FileFault("file", `${cause} ${LAYOUT}`);
  }
  const start = all.findIndex((row) => !isComment(row) && filled(row).length > widest / 2);
  const end = all.findLastIndex((row) => !isCaption(row)) + 1;
  const [header, ...body] = all.slice(start, end);
  const rows = body.filter((row) => !isComment(row));
  if (!header || rows.length === 0) throw new FileFault("file", `The file has no students. ${LAYOUT}`);

  const names = header.cells.map(oneLine);
  const width = names.findLastIndex(Boolean) + 1;
  for (const row of [header, ...rows]) checkShape(row, width);
  const skipped = [...all.slice(0, start), ...body.filter(isComment), ...all.slice(end)].map(({ where }) => where);
  return {
    header: { ...header, cells: names.slice(0, width) },
    rows,
    notes: skipped.length > 0 ? [`Skipped as titles or remarks: ${some(skipped)}.`] : [],
  };
}

function rowsOf(bytes: Uint8Array): Row[] {
  try {
    const text = decodeText(bytes);
    return delimitedRows(text, separatorOf(text));
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    // The item readers' advice, to split the file or to save it as Word, does not suit a response matrix.
    const size = `${count(limits.elements, "cell")} or ${count(limits.lines, "row")}`;
    throw new FileFault(
      "file",
      error.code === "too_large"
        ? `The file holds more than ${size}, which is the limit. Analyze a random sample of its students.`
        : "This is not a text file. Save the responses as CSV.",
    );
  }
}

/** The one on most of the first lines. A comma loses a tie, since it may be a decimal mark. */
function separatorOf(text: string): string {
  const lines = text
    .slice(0, SAMPLE_CHARACTERS)
    .replace(/"[^"\n]*"/g, "")
    .split("\n", HEADER_SEARCH_ROWS);
  const linesWith = (separator: string): number => lines.filter((line) => line.includes(separator)).length;
  return ["\t", ";", "|", ","].reduce((best, separator) => (linesWith(separator) > linesWith(best) ? separator : best));
}

function filled({ cells }: Row): string[] {
  return cells.filter((cell) => cell.trim() !== "");
}

function isComment(row: Row): boolean {
  return /^#\s+\p{L}/u.test(row.cells[0] ?? "") && filled(row).length < 3;
}

/** A line of words, such as "Exported on 3 May", as against a student with one answer. */
function isCaption(row: Row): boolean {
  const [only = "", ...others] = filled(row);
  return others.length === 0 && /\p{L}.*\s/u.test(only.trim()) && !kindOf(codeOf(only));
}

/** A short or long row cannot be mended, since nothing tells which of its cells have shifted. */
function checkShape({ where, cells, faults }: Row, width: number): void {
  const [fault] = faults?.values() ?? [];
  if (fault) throw new FileFault(where, fault.message);
  const extra = cells.slice(width).find((cell) => cell.trim() !== "");
  if (extra !== undefined) {
    throw new FileFault(
      where,
      `The header names ${count(width, "column")}, but this row has ${quoted(extra)} beyond them. ` +
        "Name every column, and put quotation marks around a cell that holds the separator.",
    );
  }
  if (cells.length < width) {
    throw new FileFault(
      where,
      `The header names ${count(width, "column")}, but this row has ${count(cells.length, "cell")}. ` +
        "Give it one for each column, empty where an item was not given.",
    );
  }
}
