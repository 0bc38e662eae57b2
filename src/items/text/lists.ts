import { asksSomething } from "../wording.js";
import { isAnswerKeyHeading } from "./answer-key.js";
import { isLetterSequence, type Label, labelOf } from "./label.js";
import type { Line } from "./line.js";
import { detailOf, explanationOf, keyOf } from "./metadata.js";
import type { Entry } from "./option-list.js";
import { questionStart } from "./question-start.js";
import { isTitle, passageIntro } from "./surroundings.js";

export interface List {
  entries: (Entry & { label: Label })[];
  /** The index of the first line after it. */
  end: number;
}

/** What came before a list. */
export interface Setting {
  /** The text since the last item ended. */
  stem: string;
  /** Whether that text opened with a question number. */
  numbered: boolean;
  lastNumber: number;
}

/** The same marks make a question's options, the steps or facts in its stem, and a list of questions. */
export type Role = "options" | "content" | "questions";

const longestWrap = 8;
const longestList = 60;
const wrapWidth = 55;

/** The list that opens at `start`, with the label found there. */
export function listAt(lines: Line[], start: number, first: Label, setting: Setting): List {
  const entries: List["entries"] = [];
  let wrapped: Line[] = [];
  let [end, explaining] = [start, false];
  for (let at = start; at < lines.length && wrapped.length <= longestWrap && entries.length < longestList; at++) {
    const line = lines[at];
    if (!line?.text) {
      if (at - end > longestWrap) break;
      continue;
    }
    const label = labelOf(line.text);
    const last = entries.at(-1);
    if (label && (!last || continuesList(entries, { label, line, wrapped }, lines[at + 1], setting))) {
      last?.wrapped.push(...wrapped);
      entries.push({ label, line, wrapped: [] });
      [wrapped, end, explaining] = [[], at + 1, false];
    } else if (!last || (isStructure(line, label) && !isValue(line, last))) break;
    else if (first.alphabet === "letter" && (explaining || explanationOf(line.text))) explaining = true;
    else if (isEmpty(last) || (lines[at - 1]?.text && (isPunctuatedLetter(first) || wrapsOn(last, line))))
      wrapped.push(line);
    else break;
  }
  for (
    let last = entries.at(-1), line = lines[end];
    last && line?.text && wrapped.includes(line);
    line = lines[++end]
  ) {
    const keyFollows =
      keyOf(lines[end + 1]?.text ?? "") !== undefined &&
      !asksSomething(line.text) &&
      last.line.text.length > wrapWidth / 2;
    const opensNext = /^\p{Lu}/u.test(line.text) && line.indent <= last.line.indent + 1 && opensSomething(lines, end);
    if (!(isEmpty(last) && last.wrapped.length === 0) && (opensNext || !(wrapsOn(last, line) || keyFollows))) break;
    last.wrapped.push(line);
  }
  return { entries, end };
}

/** Whether a line under the last option is a heading, or the start of a stem or a passage, and so no wrapped text. */
function opensSomething(lines: Line[], at: number): boolean {
  const text = lines[at]?.text ?? "";
  const { prose, label, adjacent } = lookAhead(lines, at + 1);
  const ownOptions = label !== undefined && label.alphabet !== "number" && (adjacent || prose === "");
  return (
    isTitle(text) || passageIntro(text) !== undefined || ownOptions || (adjacent && prose !== "") || asksSomething(text)
  );
}

function continuesList(
  entries: List["entries"],
  next: List["entries"][number],
  after: Line | undefined,
  setting: Setting,
): boolean {
  const [first, last] = [entries[0], entries.at(-1)];
  if (!first || !last) return false;
  const { label, line } = next;
  if (first.label.alphabet === "letter") {
    if (label.name.toUpperCase() === "I") return last.label.name.toUpperCase() === "H";
    if (label.alphabet !== "letter" || family(label) !== family(first.label)) return false;
    if (label.style === "x")
      return !entries.some((entry) => entry.label.ordinal === label.ordinal) && label.ordinal > first.label.ordinal;
    const restarts =
      label.ordinal === 1 ||
      (label.name.toUpperCase() === "F" && last.label.ordinal !== 5 && first.label.ordinal !== 1);
    const slip =
      next.wrapped.length === 0 &&
      entries.length > 1 &&
      line.number <= last.line.number + 1 &&
      labelOf(after?.text ?? "")?.ordinal !== label.ordinal + 1;
    return restarts
      ? slip
      : next.wrapped.length === 0 ||
          (label.ordinal > last.label.ordinal && label.ordinal <= last.label.ordinal + 2 && !opensNewSet(next, last));
  }
  if (
    label.alphabet !== first.label.alphabet ||
    label.style !== first.label.style ||
    Math.abs(line.indent - first.line.indent) > 1
  )
    return false;
  if (label.alphabet === "bullet") return true;
  const nextQuestion =
    setting.numbered &&
    label.ordinal === setting.lastNumber + 1 &&
    line.text.includes("?") &&
    !last.line.text.includes("?");
  return label.ordinal === last.label.ordinal + 1 && !nextQuestion;
}

/** F, G, H, J after A to D or E are the next question's, when a question stands between. */
function opensNewSet({ label, wrapped }: List["entries"][number], last: List["entries"][number]): boolean {
  return (
    /^[EF]$/i.test(label.name) &&
    (label.ordinal > last.label.ordinal + 1 || wrapped.some(({ text }) => asksSomething(text)))
  );
}

export function roleOf(lines: Line[], list: List, setting: Setting): Role {
  return list.entries[0]?.label.alphabet === "letter"
    ? letteredRole(lines, list, setting)
    : unletteredRole(lines, list, setting);
}

function letteredRole(lines: Line[], { entries, end }: List, { stem }: Setting): Role {
  const [first] = entries;
  if (!first) return "content";
  const ahead = lookAhead(lines, end);
  const bare = !isPunctuatedLetter(first.label);
  if (entries.length === 1)
    return first.label.style.endsWith(")") &&
      first.label.ordinal === 1 &&
      stem.includes("?") &&
      !ahead.prose &&
      !ahead.label
      ? "options"
      : "content";
  const inOrder = isLetterSequence(entries.map(({ label }) => label.name.toUpperCase()).sort());
  if (bare && !asksSomething(stem) && (!inOrder || (entries.length < 3 && !ahead.key))) return "content";
  if (entries.some(({ label }) => label.marked)) return "options";

  const second = ahead.label?.alphabet === "letter" && ahead.label.ordinal === 1 ? ahead.label : undefined;
  const otherStyle =
    second !== undefined &&
    (second.style !== first.label.style || second.name !== first.label.name) &&
    first.label.ordinal === 1;
  if (!ahead.prose) return second && (otherStyle || namesLabels(ahead.labelText)) ? "content" : "options";
  if (stem.includes("?") || !asksSomething(ahead.prose)) return "options";
  if (second) return (otherStyle && (ahead.adjacent || bare)) || namesLabels(ahead.labelText) ? "content" : "options";
  return ahead.adjacent && !ahead.label && (bare || !asksSomething(stem)) ? "content" : "options";
}

function unletteredRole(lines: Line[], { entries, end }: List, { stem, numbered }: Setting): Role {
  const [first] = entries;
  if (!first) return "content";
  const texts = entries.map(({ line, label, wrapped }) =>
    [line.text.slice(label.end).trim(), ...wrapped.map(({ text }) => text)].join(" "),
  );
  const numbers = first.label.alphabet === "number";
  const questioned = texts.filter((text) => text.includes("?")).length;
  const ahead = lookAhead(lines, end);
  const asked = /\?(?:\s*[([].*[)\]])?$/.test(stem.slice(-200).trim());
  const otherwise = numbers && !numbered ? "questions" : "content";
  if (entries.length === 1) return numbers || (stem === "" && questioned > 0) ? "questions" : "content";
  if (first.label.ordinal > 1) return numbers ? "questions" : "content";

  if (asked && /\bwhich\b.*\bquestion/is.test(stem)) return "options";
  if (questioned * 2 > entries.length || (numbers && !numbered && !asked && questioned > 0))
    return numbered ? "content" : "questions";
  const letteredFollows = ahead.label?.alphabet === "letter";
  if (letteredFollows && !ahead.prose) return stem === "" && texts.every(asksSomething) ? otherwise : "content";
  if (asked || (stem !== "" && entries.some(({ label }) => label.marked))) return "options";
  if (ahead.prose && asksSomething(ahead.prose) && (ahead.adjacent || !asksSomething(stem))) {
    const sameListFollows = ahead.label?.style === first.label.style && !ahead.adjacent && !stem.endsWith(":");
    if (!sameListFollows) return stem === "" && texts.every(asksSomething) ? otherwise : "content";
  }
  if (numbers && !ahead.prose && ahead.label?.alphabet === "number" && ahead.label.ordinal === 1 && !numbered)
    return "content";
  if (stem === "" || (first.label.alphabet === "roman" && !ahead.key)) return otherwise;
  const sums = texts.every((text) => asksSomething(text) || /\d ?[-+−×÷*x] ?\d/.test(text));
  if (numbers && !numbered && (sums || !(ahead.key ?? /\bwhich\b/i.test(stem)))) return "questions";
  return numbered || !ahead.prose || asksSomething(stem) || ahead.label?.style === first.label.style
    ? "options"
    : "content";
}

interface Ahead {
  /** Plain text that follows the list. */
  prose: string;
  /** No blank line parts that text from the list. */
  adjacent: boolean;
  /** The label that ends the text, and the next few lines from there. */
  label?: Label;
  labelText: string;
  key?: true;
}

function lookAhead(lines: Line[], from: number): Ahead {
  const ahead: Ahead = { prose: "", adjacent: Boolean(lines[from]?.text), labelText: "" };
  for (const [offset, line] of lines.slice(from, from + 2 * longestWrap).entries()) {
    const label = labelOf(line.text);
    const opensBareList =
      label?.style === "x" && labelOf(lines[from + offset + 1]?.text ?? "")?.ordinal === label.ordinal + 1;
    if (keyOf(line.text)) return ahead.prose ? ahead : { ...ahead, key: true };
    if (label && (label.style !== "x" || opensBareList)) {
      const labelText = lines
        .slice(from + offset, from + offset + 4)
        .map(({ text }) => text.slice(label.end))
        .join("\n");
      return { ...ahead, label, labelText };
    }
    if (isStructure(line, undefined)) break;
    if (line.text) ahead.prose += `${line.text}\n`;
  }
  return ahead;
}

/** Options such as "A and C" or "b only" speak of another list. */
function namesLabels(text: string): boolean {
  return /^\s*[a-e](?: only|,? and [a-e]|, ?[a-e])\b/im.test(text);
}

function isStructure(line: Line, label: Label | undefined): boolean {
  if (label && label.style !== "x" && !label.style.includes("-")) return true;
  return (
    isAnswerKeyHeading(line.text) || (keyOf(line.text) ?? detailOf(line.text) ?? questionStart(line.text)) !== undefined
  );
}

/** The text of an option whose label stands alone on the line above. */
function isValue(line: Line, last: List["entries"][number]): boolean {
  return isEmpty(last) && /^\d+\.$/.test(line.text);
}

function isEmpty({ line, label }: List["entries"][number]): boolean {
  return label.end >= line.text.length;
}

function wrapsOn(entry: List["entries"][number], line: Line): boolean {
  const above = (entry.wrapped.at(-1) ?? entry.line).text;
  if (line.indent > entry.line.indent + 1) return true;
  if (/[.?!]$/.test(above) || line.text.includes("?")) return false;
  return above.length >= wrapWidth || (/^\p{Ll}/u.test(line.text) && above.length > wrapWidth / 3);
}

function family({ style }: Label): string {
  return style === "x" || style === "x -" ? style : "punctuated";
}

function isPunctuatedLetter({ alphabet, style }: Label): boolean {
  return alphabet === "letter" && style !== "x";
}
