import { count } from "../../common/words.js";
import { type Candidate, type Fault, unreadable } from "../candidate.js";
import { scaleObservedPercents } from "../details.js";
import { limits, tooLarge } from "../limits.js";
import { parseNumber } from "../number.js";
import { asksSomething, typeFault, wordingFault } from "../wording.js";
import { type Assembly, assemble, type Question } from "./assemble.js";
import { blocksOf } from "./blocks.js";
import { splitInline } from "./inline.js";
import { type Line, linesOf } from "./line.js";
import { type OptionList, optionsFromList } from "./option-list.js";
import { isTestQuestion, peelRequest } from "./request.js";

export interface TextReading {
  candidates: Candidate[];
  request: string;
}

interface TextSource {
  /** A chat message, in which a question may well be for the bot. */
  chat?: boolean;
  /** Names the place of a line, by its number from 1, where the reader of a document sees no lines. */
  placeOf?: (line: number) => string;
}

const letterKey = /^\(?[a-k]\b/i;
const trueOrFalse = /^(?:true|false)\.?$/i;
const listsData = /\b(?:of|for|in|from) (?:these|the following|this (?:list|set|data)|the \w+ below)\b/i;
const bareTask =
  /^(?:solve|simplify|evaluate|calculate|work out|factor(?:ise)?|expand)(?: for \w| the following)?[:.]?$/i;
const holdsOptions = /\? ?\(?A[.)] .{1,300} \(?B[.)] .{1,1000}\?/i;
const gradeHeading = /^grade (\d{1,2})$/im;
const longestBareOption = 80;

/** Reads items typed or pasted as text. */
export function readText(
  text: string,
  { chat = false, placeOf = (line) => `line ${line}` }: TextSource = {},
): TextReading {
  const { lines, before, after } = peelRequest(linesOf(text), chat);
  const assembly = assembleLines(lines);
  const asked = before !== "" || after !== "";
  const isItem = ({ list, keys, stem, opened }: Question): boolean => {
    const words = stem.join("\n");
    if (list ?? (!chat && (opened || keys.length > 0))) return true;
    if (keys.some(Boolean))
      return asksSomething(words) ? !/^(?:why|what if)\b/i.test(words) || !chat : /\d ?\D ?\d|(?:\S+ ){3}/.test(words);
    return (
      !chat ||
      (asked && asksSomething(words) && !assembly.questions.some((other) => other.list)) ||
      isTestQuestion(words) ||
      (opened && /\d ?[-+−×÷*x/] ?\d/.test(words))
    );
  };
  const anyItem = assembly.questions.some(isItem);
  const questions = new Set(assembly.questions.filter((question) => isItem(question) || (anyItem && question.opened)));
  const talk = assembly.questions.filter((question) => !questions.has(question)).map(({ stem }) => stem.join("\n"));

  const strays = applyAnswerKeys(assembly, placeOf);
  const candidates = [...questions].map((question) => candidateOf(question, placeOf));
  shareFirstDetails(candidates, chat ? undefined : gradeHeading.exec(assembly.leftOver.join("\n"))?.[1]);
  scaleObservedPercents(candidates);
  const request = [before, ...(chat ? [...assembly.leftOver, ...talk] : []), after].filter(Boolean).join("\n");
  return { candidates: candidates.length > 0 ? [...candidates, ...strays] : [], request };
}

/** The options, and perhaps the key, that a table's stem cell holds below the question. */
export function optionsInStem(stem: string, keys: string[]): Partial<Candidate> | undefined {
  if (!/\b[bg][.):]/i.test(stem)) return undefined;
  const { questions } = assembleLines(linesOf(stem));
  const [question] = questions;
  if (!question?.list?.labels || questions.length > 1 || question.passage) return undefined;
  const { emphasized, ...list } = question.list;
  return { ...list, stem: question.stem.join("\n"), keys: [...keys, ...question.keys] };
}

function assembleLines(lines: Line[]): Assembly {
  const assembly = assemble(blocksOf(splitInline(lines)));
  if (assembly.questions.length > limits.items) throw tooLarge(count(limits.items, "item"));
  return assembly;
}

/** Gives each question its answer from the key below it. Returns the answers that fit no one question. */
function applyAnswerKeys({ answerKeys }: Assembly, placeOf: (line: number) => string): Candidate[] {
  return answerKeys.flatMap(({ answers, questions }) => {
    const numbers = questions.map(({ number }, at) => number ?? String(at + 1));
    const inStep =
      answers.length === questions.length && answers.every(({ number }, at) => (number ?? numbers[at]) === numbers[at]);
    const byNumber = new Map<string | undefined, Question | undefined>();
    numbers.forEach((number, at) => byNumber.set(number, byNumber.has(number) ? undefined : questions[at]));
    return answers.flatMap(({ number, value, line }, at) => {
      const question = inStep ? questions[at] : byNumber.get(number);
      question?.keys.push(value);
      if (question) return [];
      const cause = byNumber.has(number)
        ? "more than one question has that number"
        : "no question with that number was found";
      return [
        unreadable(
          placeOf(line),
          `The answer key lists question ${number ?? at + 1}, but ${cause}. Check the numbering.`,
        ),
      ];
    });
  });
}

function candidateOf(question: Question, placeOf: (line: number) => string): Candidate {
  const keys = question.keys.filter(Boolean);
  const { stem, list, fault } = question.list
    ? { ...question, fault: listFault(question, question.list) }
    : findBareOptions(question.stem, keys);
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
    const text = value.replace(/\s*[|,;]$/, "");
    if (field === "type") type = text;
    if (field && field !== "type") candidate[field] = text;
    else extra.set(name, extra.has(name) ? `${extra.get(name) ?? ""}\n${text}` : text);
  }
  candidate.extra = Object.fromEntries(extra);
  candidate.fault = list?.fault ?? fault ?? typeFault(type) ?? wordingFault(candidate);
  return candidate;
}

/** One option in bold is the key. Several are only styling, if a key is given some other way. */
function markedOf({ marked, emphasized }: OptionList, keys: string[]): number[] {
  return emphasized.length === 1 || (marked.length === 0 && keys.length === 0) ? [...marked, ...emphasized] : marked;
}

function listFault({ stem, keys }: Question, { options, labels, marked, emphasized }: OptionList): Fault | undefined {
  const text = stem.join("\n");
  if (holdsOptions.test(text)) {
    return {
      field: "stem",
      message: "Two items seem to have run together. Start each on a new line, with its number.",
    };
  }
  const keyed = marked.length > 0 || emphasized.length > 0 || keys.some((key) => letterKey.test(key));
  if (keyed || /\bwhich\b/i.test(text)) return undefined;
  if (
    (!text.includes("?") && options.every((option) => option.length > 12 && asksSomething(option))) ||
    /\b(?:solve|simplify|evaluate|calculate|work out|find|round)\b.*\b(?:each|these)\b/i.test(text) ||
    bareTask.test(text.trim())
  ) {
    return {
      field: "options",
      message:
        "The lettered lines look like parts of a question, not options. Write each part as an item of its own, or add the key if they are options.",
    };
  }
  return !/^[A-Z]$/.test(labels?.[0] ?? "") && listsData.test(text) ? optionsOrData : undefined;
}

const optionsOrData: Fault = {
  field: "options",
  message:
    "Are the lines under the question its options, or part of the question? Label options A), B), C); put anything else above the question.",
};

/** Options whose labels were lost in copying: short lines under the question. Without a sure key, they may be data. */
function findBareOptions(lines: string[], keys: string[]): { stem: string[]; list?: OptionList; fault?: Fault } {
  const filled = lines.filter(Boolean);
  const asking = filled.findLastIndex((line) => /[?:]$/.test(line) || /_{3}/.test(line));
  const below = filled.slice(asking + 1);
  if (
    asking < 0 ||
    below.length < 2 ||
    below.length > 6 ||
    below.some((line) => line.length > longestBareOption || /\t| \| /.test(line) || asksSomething(line))
  ) {
    const list = trueOrFalse.test(keys[0] ?? "")
      ? { options: ["True", "False"], marked: [], emphasized: [] }
      : undefined;
    return { stem: lines, list };
  }
  const list = { ...optionsFromList(below), emphasized: [] };
  const [key] = keys;
  const numericKey = key !== undefined && parseNumber(key) !== undefined;
  if (numericKey && !list.options.some((option) => parseNumber(option) === parseNumber(key))) return { stem: lines };
  const sure = list.marked.length > 0 || (key !== undefined && !numericKey);
  return { stem: filled.slice(0, asking + 1), list, ...(!sure && { fault: optionsOrData }) };
}

/** A grade or subject given once, at the top, holds for the whole text. */
function shareFirstDetails([first, ...rest]: Candidate[], headingGrade: string | undefined): void {
  if (!first) return;
  first.grade ??= headingGrade;
  for (const field of ["grade", "subject"] as const) {
    if (rest.every((candidate) => candidate[field] === undefined))
      for (const candidate of rest) candidate[field] = first[field];
  }
}
