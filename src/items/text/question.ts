import type { Candidate, Fault } from "../candidate.js";
import { parseNumber } from "../number.js";
import { asksSomething, typeFault, wordingFault } from "../wording.js";
import type { Detail } from "./metadata.js";
import { type OptionList, optionsFromList } from "./option-list.js";

/** The parts of one item, gathered from text. */
export interface Question {
  line: number;
  number?: string;
  /** It opened with a number, a bullet or "Question:". */
  opened: boolean;
  stem: string[];
  list?: OptionList;
  keys: string[];
  details: Detail[];
  passage?: string;
}

const trueOrFalse = /^(?:true|false)\.?$/i;
const saysTrueOrFalse = /^true(?: or |\/)false\b|\btrue(?: or |\/)false[?.)]*$/i;
const listsData = /\b(?:of|for|in|from) (?:these|the following|this (?:list|set|data)|the \w+ below)\b/i;
const taskForEach =
  /\b(?:solve|simplify|evaluate|calculate|work out|find|round)\b.{0,40}\b(?:each|these)\b[^.?\d]*[:.]?$|^(?:solve|simplify|evaluate|calculate|work out|factor(?:ise)?|expand)(?: for \w| the following)?[:.]?$/i;
const holdsOptions = /\? ?\(?A[.)] .{1,300} \(?B[.)] .{1,1000}\?/i;
const endsStem = /[?:]$|_{3}/;
const notAnOption = /.{80}|\t| \| /;
const mostBareOptions = 6;

const ranTogether: Fault = {
  field: "stem",
  message: "Two items seem to have run together. Start each on a new line, with its number.",
};
const partsOrOptions: Fault = {
  field: "options",
  message:
    "The lettered lines look like parts of a question, not options. Write each part as an item of its own, or add the key if they are options.",
};
const optionsOrData: Fault = {
  field: "options",
  message:
    "Are the lines under the question its options, or part of the question? Label options A), B), C); put anything else above the question.",
};

export function isLetterKey(key: string): boolean {
  return /^\(?[a-k]\b/i.test(key);
}

export function candidateOf(question: Question, placeOf: (line: number) => string): Candidate {
  const keys = question.keys.filter(Boolean);
  const { stem, list } = question.list
    ? { ...question, list: checked(question.list, question) }
    : withBareOptions(question.stem, keys);
  const candidate: Candidate = {
    where: question.number === undefined ? placeOf(question.line) : `question ${question.number}`,
    id: question.number,
    stem: stem.join("\n").replace(/\n{3,}/g, "\n\n"),
    options: list?.options ?? [],
    labels: list?.labels,
    marked: list && markedOf(list, keys),
    keys,
    passage: question.passage,
  };
  const extra = new Map<string, string>();
  let type = "";
  for (const { name, value, field } of question.details) {
    const text = value.replace(/ ?[|,;]$/, "");
    if (field === "type") type = text;
    if (field && field !== "type") candidate[field] = text;
    else extra.set(name, `${extra.get(name) ?? ""}${extra.has(name) ? "\n" : ""}${text}`);
  }
  candidate.extra = Object.fromEntries(extra);
  candidate.fault = list?.fault ?? typeFault(type) ?? wordingFault(candidate);
  return candidate;
}

/** One option in bold is the key. Several are only styling, if a key is given some other way. */
function markedOf({ marked, emphasized }: OptionList, keys: string[]): number[] {
  return emphasized.length === 1 || (marked.length === 0 && keys.length === 0) ? [...marked, ...emphasized] : marked;
}

/** Adds the fault of a list that may be something other than options. A letter key or a "which" settles that it is not. */
function checked(list: OptionList, { stem, keys }: Question): OptionList {
  const text = stem.join("\n").trim().slice(0, 2000);
  if (list.fault) return list;
  if (holdsOptions.test(text)) return { ...list, fault: ranTogether };
  if (list.marked.length + list.emphasized.length > 0 || keys.some(isLetterKey) || /\bwhich\b/i.test(text)) return list;
  const allAsk = list.options.every((option) => option.length > 12 && asksSomething(option));
  if ((allAsk && !text.includes("?")) || taskForEach.test(text)) return { ...list, fault: partsOrOptions };
  return !isLetterKey(list.labels?.[0] ?? "") && listsData.test(text) ? { ...list, fault: optionsOrData } : list;
}

/** Options whose labels were lost in copying: short lines under the question. Without a sure key, they may be data. */
function withBareOptions(stem: string[], [key]: string[]): Pick<Question, "stem" | "list"> {
  const filled = stem.filter(Boolean);
  const stemLength = filled.findLastIndex((line) => endsStem.test(line)) + 1;
  const below = filled.slice(stemLength);
  const plausible = stemLength > 0 && below.length > 1 && below.length <= mostBareOptions;
  if (!plausible || below.some((line) => notAnOption.test(line) || asksSomething(line))) {
    const isStatement =
      key === undefined
        ? saysTrueOrFalse.test(filled.join(" "))
        : trueOrFalse.test(key) || (/^[TF]$/.test(key) && !asksSomething(filled.join(" ")));
    return { stem, list: isStatement ? { options: ["True", "False"], marked: [], emphasized: [] } : undefined };
  }
  const list = optionsFromList(below);
  const value = parseNumber(key ?? "");
  if (value !== undefined && !list.options.some((option) => parseNumber(option) === value)) return { stem };
  const sure = list.marked.length > 0 || (key !== undefined && value === undefined);
  return {
    stem: filled.slice(0, stemLength),
    list: { ...list, emphasized: [], ...(!sure && { fault: optionsOrData }) },
  };
}
