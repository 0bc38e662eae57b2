import Papa from "papaparse";
import { count } from "../../common/words.js";
import { limits, tooLarge } from "../limits.js";
import { findHeader, headerSearchRows, type Row } from "./rows.js";

const delimiters = ["\t", ",", ";", "|"];
const separatorLine = /^"?sep=(.)"?[,;\t]*\n/i;
/** Excel's way to keep a cell as text: ="3/4". */
const textFormula = /^="(.*)"$/s;
const sampleLength = 200_000;

/** The separator under which a header row shows, and how many of its columns are known. */
export function findDelimiter(text: string): { delimiter: string; known: number } {
  const declared = separatorLine.exec(text)?.[1];
  const trials = (declared ? [declared] : delimiters).map((delimiter) => {
    const rows = Papa.parse<string[]>(text.slice(0, sampleLength), {
      delimiter,
      newline: "\n",
      preview: headerSearchRows,
    }).data;
    const widths = rows.filter((cells) => cells.some(Boolean)).map((cells) => cells.length);
    return {
      delimiter,
      known: findHeader(rows)?.known ?? 0,
      width: widths.sort((a, b) => a - b)[widths.length >> 1] ?? 0,
    };
  });
  return trials.reduce((best, trial) => ((trial.known - best.known || trial.width - best.width) > 0 ? trial : best));
}

/** Rows are numbered as a spreadsheet shows them. */
export function delimitedRows(text: string, delimiter: string): Row[] {
  // Papa Parse takes a quote after a space for text, as in: a, "b, c".
  const body = text.replace(separatorLine, "");
  const spaced = delimiter !== "\t" && !body.includes(`${delimiter}"`) && body.includes(`${delimiter} "`);
  const source = spaced ? body.replaceAll(`${delimiter} "`, `${delimiter}"`) : body;
  if (source.split(delimiter, limits.elements + 1).length > limits.elements)
    throw tooLarge(count(limits.elements, "cell"));

  const rows: Row[] = [];
  const add = (cells: string[], faults?: Row["faults"]): void => {
    const plain = cells.map((cell) => cell.replace(textFormula, "$1"));
    if (rows.push({ where: `row ${rows.length + 1}`, cells: plain, faults }) > limits.lines)
      throw tooLarge(count(limits.lines, "row"));
  };
  const { data, errors } = Papa.parse<string[]>(source, { delimiter, newline: "\n", preview: limits.lines + 1 });
  if (errors.length === 0) for (const cells of data) add(cells);
  else for (const { cells, faults } of withStrayQuotes(source, delimiter)) add(cells, faults);
  return rows;
}

/**
 * Splits text in which some quote is not CSV's, as in a cell typed as: "Sleepy" means what? A cell counts as quoted
 * only if its closing quote ends it; otherwise one stray quote would swallow the rows below.
 */
function* withStrayQuotes(text: string, delimiter: string): Generator<Pick<Row, "cells" | "faults">> {
  const separator = `\\u${delimiter.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const quoted = String.raw`"((?:[^"]|""){0,${limits.passageCharacters}})" *`;
  const cellPattern = new RegExp(String.raw`(?:${quoted}|([^${separator}\n]*))(${separator}|\n|$)`, "gy");
  let cells: string[] = [];
  let faults: Row["faults"];
  for (const [, inQuotes, bare = "", end] of text.matchAll(cellPattern)) {
    if (/^"[^"]*$/.test(bare)) {
      const message =
        "A cell opens a quotation mark and never closes it, so the cells may have shifted. Close it, or take it out.";
      faults = (faults ?? new Map<number, { message: string }>()).set(cells.length, { message });
    }
    cells.push(inQuotes?.replaceAll('""', '"') ?? bare);
    if (end === delimiter) continue;
    yield { cells, faults };
    [cells, faults] = [[], undefined];
  }
}
