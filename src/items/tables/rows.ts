import { clip, count } from "../../common/words.js";
import { type Candidate, type Fault, pictureMark } from "../candidate.js";
import { isBlank, scaleObservedPercents } from "../details.js";
import type { Field } from "../fields.js";
import { optionLetter } from "../item.js";
import { meaningsOfColumn } from "../key.js";
import { limits, tooLarge } from "../limits.js";
import { withoutHtml } from "../markup/html.js";
import { parseNumber } from "../number.js";
import { optionsFromList, splitOptions } from "../text/option-list.js";
import { optionsInStem } from "../text/read-text.js";
import { asksSomething, typeFault, wordingFault } from "../wording.js";
import { type Columns, columnsOf } from "./columns.js";

export interface Row {
  where: string;
  cells: string[];
  /** Columns, by index, whose cell the format's reader distrusts, with the reason. */
  faults?: Map<number, Fault>;
  /** Columns, by index, whose cell is bold. */
  emphasized?: Set<number>;
  /** Columns, by index, whose cell the spreadsheet holds as a date. */
  dates?: Set<number>;
  /** A picture lies over the row. */
  pictured?: boolean;
}

export interface Header {
  index: number;
  columns: Columns;
  /** How many columns were recognised. */
  known: number;
}

export const headerSearchRows = 40;
const spreadsheetError = /^#(?:NAME\?|VALUE!|REF!|DIV\/0!|NUM!|ERROR!|SPILL!)$|^Err:\d{3}$/;
const shortDate =
  /^(?:\d{1,2}-(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)-\d\d)$/i;
const quizizzHint = /^text of the question\b/i;
const footer = /^(?:totals?|sum|average|mean|end of|page \d|generated|exported|printed|source:|notes?:|©)/i;

const fullDate = /^\d{1,2}[/.-]\d{1,2}[/.-](?:19|20)\d\d$|^(?:19|20)\d\d-\d\d-\d\d(?:[ T]00:00:00)?$/;
const clockTime = /^0?\d+:0\d(?::00)?(?: [AP]M)?$|^\d+:\d\d:00(?: [AP]M)?$/;

/** Whether a spreadsheet seems to have turned a typed 3/4 or 2:5 into a date or a time. */
function becameDate(text: string, heldAsDate: boolean, stem: string): boolean {
  if (clockTime.test(text)) return /\b(?:ratio|odds|scale)/i.test(stem);
  const asksDate = /\b(?:date|when|day|birthday|calendar)\b/i.test(stem) && !/fraction|probability/i.test(stem);
  return !asksDate && (heldAsDate || shortDate.test(text) || fullDate.test(text));
}

/** The row, near the top, that names the most columns, one of them the stem. */
export function findHeader(rows: string[][]): Header | undefined {
  let best: Header | undefined;
  rows.slice(0, headerSearchRows).forEach((cells, index) => {
    const sample = rows.slice(index + 1, index + 6).filter((row) => row.some(Boolean));
    const columns = columnsOf(cells, sample);
    if (!columns) return;
    const known = Object.keys(columns.fields).length + columns.options.length + columns.distractors.length;
    if (known > (best?.known ?? 0)) best = { index, columns, known };
  });
  return best;
}

/** The items of a table, or undefined if it has neither a stem column nor the shape of items without a header. */
export function readTable(rows: Row[]): Candidate[] | undefined {
  const header = findHeader(rows.slice(0, headerSearchRows + 5).map(({ cells }) => cells));
  if (!header) return readWithoutHeader(rows);
  const headerText = textOf(rows[header.index]);
  return readRows(
    rows.slice(header.index + 1).filter((row) => textOf(row) !== headerText),
    header.columns,
  );
}

/** Rows of an optional id, a question, its options and a key letter. With no letter, the last cell is in doubt. */
function readWithoutHeader(all: Row[]): Candidate[] | undefined {
  const rows = all.filter(({ cells }) => cells.some((cell) => cell.trim()));
  const first = rows[0]?.cells.map((cell) => cell.trim()) ?? [];
  const stem = first.findIndex((cell) => / /.test(cell));
  const last = first.findLastIndex(Boolean);
  const optionCount = last - stem - 1;
  if (stem < 0 || stem > 1 || optionCount < 0 || optionCount > limits.options) return undefined;
  const keyFits = (key = ""): boolean =>
    optionCount === 0 ? parseNumber(key) !== undefined : /^[a-j]$/i.test(key.trim());
  const fitting = rows.filter(({ cells }) => keyFits(cells[last]));
  if (optionCount === 1 || fitting.length <= rows.length / 2 || !keyFits(first[last])) return undefined;
  if (!fitting.some(({ cells }) => asksSomething(cells[stem] ?? ""))) return undefined;
  const headers = [
    ...(stem === 1 ? ["id"] : []),
    "stem",
    ...Array.from({ length: optionCount }, (_, at) => optionLetter(at)),
    "key",
  ];
  const columns = columnsOf(headers, []);
  return columns && readRows(rows, columns);
}

function readRows(rows: Row[], columns: Columns): Candidate[] {
  const candidates: Candidate[] = [];
  for (const row of rows) {
    if (!holdsItem(row, columns)) continue;
    if (candidates.push(withoutHtml(candidateOf(row, columns))) > limits.items)
      throw tooLarge(count(limits.items, "item"));
  }
  scaleObservedPercents(candidates);
  questionThousands(candidates);
  const numbered = /^\d/.test(columns.options[0]?.label ?? "");
  const meanings = columns.keysArePositions
    ? ["position" as const]
    : meaningsOfColumn(candidates, ["value", "position"]);
  const numberKeys = candidates.filter(
    ({ keys, options }) => options.length > 0 && /^\d+$/.test(keys?.[0] ?? ""),
  ).length;
  // Under lettered columns a number is an option's text, unless several rows show otherwise.
  if (numbered || (numberKeys > 1 && meanings.length === 1))
    for (const each of candidates) each.numberMeanings ??= meanings;
  return candidates;
}

/** In a table with decimal commas, a key of 1,250 or 1.250 may be one and a quarter, or a thousand times that. */
function questionThousands(candidates: Candidate[]): void {
  if (!candidates.some(({ options, keys = [] }) => [...options, ...keys].some((text) => /^-?\d+,\d\d?$/.test(text))))
    return;
  for (const candidate of candidates) {
    const [key, whole = "", decimals = ""] = /^(-?[1-9]\d{0,2})[.,](\d{3})$/.exec(candidate.keys?.[0] ?? "") ?? [];
    if (key === undefined || candidate.options.length > 0) continue;
    const [large, small] = [`${whole}${decimals}`, `${whole}.${decimals}0`];
    candidate.fault ??= {
      field: "key",
      message: `This table has decimal commas. Is the key ${key} the number ${large} or ${small}? Write it one of those ways.`,
    };
  }
}

/** False for blank rows, a template's unused or hint rows, section titles and totals. */
function holdsItem({ cells }: Row, { fields, options, distractors }: Columns): boolean {
  const filled = (column: number | undefined): boolean => Boolean(cells[column ?? -1]?.trim());
  const stem = cells[fields.stem ?? -1]?.trim() ?? "";
  const answered = [fields.key, fields.options, ...distractors, ...options.map(({ column }) => column)].some(filled);
  if (quizizzHint.test(stem) || /^[-:= ]+$/.test(cells.join(""))) return false;
  if (!asksSomething(stem) && footer.test(cells.find((cell) => cell.trim())?.trim() ?? "") && !filled(fields.key))
    return false;
  const alone = cells.filter((cell) => cell.trim()).length === 1;
  const title = alone && cells.length > 1 && stem.length < 60 && !asksSomething(stem) && !/\d ?[-+−×÷*/=]/.test(stem);
  return answered || (stem !== "" && !title);
}

function candidateOf(row: Row, columns: Columns): Candidate {
  const cell = (column: number | undefined): string => row.cells[column ?? -1]?.trim() ?? "";
  const field = (name: Field): string => cell(columns.fields[name]);
  const pictured =
    row.pictured === true || !(isBlank(field("picture")) || /^(?:no|n|false|0)$/i.test(field("picture")));
  const candidate: Candidate = {
    where: row.where,
    id: field("id"),
    stem: field("stem") + (pictured ? pictureMark : ""),
    keys: [field("key")],
    grade: field("grade"),
    subject: field("subject"),
    contentArea: field("contentArea"),
    passage: field("passage"),
    observedPercent: field("observedPercent"),
    observedBand: field("observedBand"),
    observedDifficulty: field("observedDifficulty"),
    extra: Object.fromEntries(
      columns.extra.filter(({ column }) => cell(column)).map(({ header, column }) => [header, cell(column)]),
    ),
    options: [],
  };
  Object.assign(candidate, optionsOf(row, columns, candidate));
  candidate.fault = rowFault(row, columns) ?? typeFault(field("type")) ?? candidate.fault ?? wordingFault(candidate);
  return candidate;
}

function optionsOf(row: Row, columns: Columns, { stem, keys = [] }: Candidate): Partial<Candidate> {
  const cell = (column: number | undefined): string => row.cells[column ?? -1]?.trim() ?? "";
  const key = keys[0] ?? "";
  if (columns.distractors.some(cell)) {
    const ordered = [columns.fields.key ?? -1, ...columns.distractors.filter(cell)].sort((a, b) => a - b);
    return { options: ordered.map(cell), marked: [ordered.indexOf(columns.fields.key ?? -1)], keys: [] };
  }
  if (cell(columns.fields.options)) return splitOptions(cell(columns.fields.options));

  const texts = columns.options.map(({ column }) => cell(column));
  const used = columns.options.slice(
    0,
    texts.findLastIndex((text) => !/^(?:[-–—]|n\/a)?$/i.test(text) || (text !== "" && text === key)) + 1,
  );
  if (used.length === 0) return optionsInStem(stem, keys) ?? {};
  const list = optionsFromList(texts.slice(0, used.length));
  const emphasized = used.flatMap(({ column }, position) => (row.emphasized?.has(column) ? [position] : []));
  const marked = list.marked.length === 0 && key === "" && emphasized.length === 1 ? emphasized : list.marked;
  return { ...list, labels: list.labels ?? used.map(({ label }) => label), marked };
}

function rowFault(
  { cells, faults, dates }: Row,
  { fields, options, distractors, repeated, width }: Columns,
): Fault | undefined {
  if (repeated)
    return { message: `Two columns are headed "${repeated}". Rename or delete the one that should not be read.` };
  if (cells.slice(width).some((cell) => cell.trim())) {
    return {
      message: `This row has ${cells.length} cells but the header has ${width}, so its cells may have shifted. Put quotes around text that holds the separator, or give every column a header.`,
    };
  }
  for (const column of [
    fields.stem,
    fields.key,
    fields.options,
    fields.passage,
    ...distractors,
    ...options.map((option) => option.column),
  ]) {
    const text = cells[column ?? -1]?.trim() ?? "";
    const fault = faults?.get(column ?? -1);
    if (fault) return fault;
    if (becameDate(text, dates?.has(column ?? -1) ?? false, cells[fields.stem ?? -1] ?? "")) {
      return {
        message: `A cell holds "${text}": the spreadsheet seems to have turned a fraction, ratio or range into a date or time. Format the cells as Text, and type the value again.`,
      };
    }
    if (spreadsheetError.test(text)) {
      return {
        message: `A cell shows the error ${text}: the spreadsheet took its text for a formula. Format the cell as Text, and type it again.`,
      };
    }
  }
  return undefined;
}

function textOf(row: Row | undefined): string | undefined {
  return row?.cells.join("\t").trim();
}

/** Why a table gave no items, naming the headers that it does have. */
export function noStemColumn(rows: Row[]): string {
  const widest = rows.slice(0, headerSearchRows).map(({ cells }) => cells.filter((cell) => cell.trim()));
  const headers = widest.reduce((best, cells) => (cells.length > best.length ? cells : best), []);
  const found = headers.length > 0 ? ` (found: ${clip(headers.join(", "), 120)})` : "";
  return `No column is headed as the question text${found}. Add a header row such as: Question, A, B, C, D, Key.`;
}
