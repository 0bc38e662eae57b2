import { asksSomething } from "../wording.js";
import { type Answer, answerKeyAt } from "./answer-key.js";
import { type Label, labelOf } from "./label.js";
import { type Line, sliceLine } from "./line.js";
import { listAt, roleOf, type Setting } from "./lists.js";
import { type Detail, detailOf, explanationOf, keyOf } from "./metadata.js";
import { type OptionList, optionsOfEntries } from "./option-list.js";
import { questionStart } from "./question-start.js";
import { passageIntro } from "./surroundings.js";

/** What a line, or a run of lines, does in a test. */
export type Block = { line: Line } & (
  | { kind: "prose" }
  | { kind: "start"; id?: string }
  | { kind: "options"; list: OptionList }
  | { kind: "key"; value: string }
  | { kind: "detail"; detail: Detail; explains?: true }
  | { kind: "answers"; answers: Answer[] }
);

interface Found {
  blocks: Block[];
  end: number;
}

interface Scan extends Setting {
  /** The current item has its options or its key. */
  answered: boolean;
  /** A passage was announced, and no question has started since. */
  inPassage: boolean;
  /** Items since the last answer key. */
  questions: number;
}

const optionsHeading = /^(?:options|(?:answer )?choices|answer options|answers|select one|choose one)\s*:?$/i;
const equalsAnswer = /^=\s+(\S.{0,30})$/;
const bareNumber = /^(\d{1,4})(?:$|\s+(?=[A-Z][a-z]+\b|A [a-z]))/;
const longNumber = /^(\d{4,5})[.)](?=\s)/;
const leadingNumber = /^[([]?\d{1,4}[.)\]]?(?:\s+|$)/;
const stemMemory = 2000;

export function blocksOf(lines: Line[]): Block[] {
  const blocks: Block[] = [];
  const scan: Scan = { stem: "", numbered: false, lastNumber: 0, answered: false, inPassage: false, questions: 0 };
  for (let at = 0, line = lines[0]; line; line = lines[at]) {
    const found = (line.text === "" ? undefined : blocksAt(lines, at, line, scan)) ?? {
      blocks: [{ kind: "prose", line }],
      end: at + 1,
    };
    for (const block of found.blocks) {
      blocks.push(block);
      advance(scan, block);
    }
    at = found.end;
  }
  return blocks;
}

function advance(scan: Scan, block: Block): void {
  const { kind, line } = block;
  scan.inPassage =
    kind === "prose" || kind === "detail" ? scan.inPassage || passageIntro(line.text) !== undefined : false;
  if (kind === "start") {
    const lastNumber = block.id === undefined ? scan.lastNumber : Number.parseInt(block.id);
    Object.assign(scan, {
      stem: line.text,
      numbered: true,
      answered: false,
      lastNumber,
      questions: scan.questions + 1,
    });
  } else if (kind === "prose" && line.text !== "") {
    if (passageIntro(line.text) && asksSomething(scan.stem)) Object.assign(scan, { stem: "", numbered: false });
    Object.assign(scan, { stem: `${scan.stem}\n${line.text}`.slice(-stemMemory).trim(), answered: false });
  } else if (kind === "options" || kind === "key") {
    const questions = scan.questions + Number(!scan.numbered && !scan.answered && scan.stem !== "");
    Object.assign(scan, { stem: "", numbered: false, answered: true, questions });
  } else if (kind === "answers") Object.assign(scan, { stem: "", numbered: false, answered: false, questions: 0 });
}

function blocksAt(lines: Line[], at: number, line: Line, scan: Scan): Found | undefined {
  const one = (block: Block): Found => ({ blocks: [block], end: at + 1 });
  const next = lines[at + 1]?.text === "" ? lines[at + 2] : lines[at + 1];
  const nextLabel = labelOf(next?.text ?? "");
  if (
    optionsHeading.test(line.text) &&
    scan.stem !== "" &&
    nextLabel &&
    (nextLabel.alphabet !== "number" || !/^answers/i.test(line.text))
  ) {
    return { blocks: [], end: at + 1 };
  }
  const answerKey =
    scan.questions > 0 && !opensNextQuestion(line, scan) ? answerKeyAt(lines, at, scan.questions) : undefined;
  if (answerKey) return { blocks: [{ kind: "answers", line, answers: answerKey.answers }], end: answerKey.end };

  const key = keyAt(lines, at, line, scan);
  if (key) return key;
  const explanation = explanationOf(line.text);
  if (
    explanation &&
    (scan.answered || (/^(?:rationale|explanation|solution)/i.test(line.text) && scan.stem.includes("?")))
  ) {
    return explanationAt(lines, at, line, explanation);
  }
  const start = questionStart(line.text);
  if (start) return one({ kind: "start", id: start.id, line: sliceLine(line, start.end) });
  const detail = detailOf(line.text);
  if (detail) return one({ kind: "detail", line, detail });
  if (scan.inPassage && isPassageLine(lines, at)) return undefined;
  const label = labelOf(line.text);
  return label ? listBlocks(lines, at, line, label, scan) : unlabelledNumber(lines, at, line, scan);
}

/** Numbered options that are single letters, such as the names of points, look like an answer key. */
function opensNextQuestion(line: Line, scan: Scan): boolean {
  return scan.questions === 1 && !scan.answered && labelOf(line.text)?.alphabet === "number";
}

/** A passage may number its own lines or paragraphs. A question asks something, or has its options before the next number. */
function isPassageLine(lines: Line[], at: number): boolean {
  const [text = "", ...below] = lines.slice(at, at + 30).map((line) => line.text);
  if (!leadingNumber.test(text)) return false;
  const next = below.findIndex((each) => leadingNumber.test(each));
  const own = next < 0 ? below : below.slice(0, next);
  const asks =
    [text, ...own].some((each) => each.endsWith("?")) ||
    asksSomething(
      text
        .replace(leadingNumber, "")
        .replace(/["“].*/, "")
        .slice(0, 200),
    );
  return (
    !asks && !own.some((each) => keyOf(each) ?? (labelOf(each)?.alphabet !== "number" && labelOf(each)?.ordinal === 2))
  );
}

function keyAt(lines: Line[], at: number, line: Line, scan: Scan): Found | undefined {
  const next = lines[at + 1]?.text ?? "";
  const stemGoesOn =
    !scan.answered && asksSomething(next) && !labelOf(next)?.style.match(/[.)]/) && !questionStart(next);
  const afterEquals = /[?.]$/.test(scan.stem) && !stemGoesOn ? equalsAnswer.exec(line.text)?.[1] : undefined;
  const solution = /^solution: ?(\(?[a-k]\)?|-?[\d.,/]+)$/i.exec(line.text)?.[1];
  const reply =
    /^q(?:uestion)?\s*\d*[:.]/i.test(lines[at - 1]?.text ?? "") &&
    !lines.slice(at + 1, at + 4).some(({ text }) => labelOf(text)?.name === "B")
      ? /^A: (.+)/.exec(line.text)?.[1]
      : undefined;
  const value = afterEquals ?? solution ?? reply;
  const key = value === undefined ? keyOf(line.text) : { value, spoken: false };
  // "The answer is 12" may be what a pupil in the story says.
  if (!key || (key.spoken && !scan.answered && (stemGoesOn || !asksSomething(scan.stem)))) return undefined;
  if (!scan.answered && !asksSomething(scan.stem) && stemGoesOn && scan.stem.endsWith(":")) return undefined;
  const below =
    key.value === "" &&
    !/[_.…]$/.test(line.text) &&
    next.length < 40 &&
    !questionStart(next) &&
    !detailOf(next) &&
    !/^\d+[.)] /.test(next);
  return { blocks: [{ kind: "key", line, value: below ? next : key.value }], end: at + (below && next ? 2 : 1) };
}

/** A rationale runs to the next item, key or detail, or to a blank line that no lettered remark follows. */
function explanationAt(lines: Line[], at: number, line: Line, { name, value }: Detail): Found {
  const texts = [value];
  let [end, step] = [at + 1, 0];
  for (let index = end; index < lines.length; index++) {
    const text = lines[index]?.text ?? "";
    if (text === "") continue;
    const label = labelOf(text);
    const isStep = label?.alphabet === "number" && label.ordinal === step + 1 && index === end && !text.includes("?");
    const remark = label?.alphabet === "letter" ? label.style !== "x" : label?.alphabet === "bullet";
    const opensItem =
      !remark &&
      (text.includes("?") ||
        (labelOf(lines[index + 1]?.text ?? "")?.ordinal === 1 && texts.join("") !== "" && !isStep));
    const field =
      keyOf(text)?.spoken === false || (questionStart(text) ?? detailOf(text) ?? explanationOf(text)) !== undefined;
    if (
      field ||
      opensItem ||
      (label?.alphabet === "number" && !isStep) ||
      (index > end && !remark && texts.join("") !== "")
    )
      break;
    if (isStep) step++;
    texts.push(text);
    end = index + 1;
  }
  return { blocks: [{ kind: "detail", line, detail: { name, value: texts.join("\n").trim() }, explains: true }], end };
}

function listBlocks(lines: Line[], at: number, line: Line, label: Label, scan: Scan): Found | undefined {
  const list = listAt(lines, at, label, scan);
  const role = roleOf(lines, list, scan);
  if (role === "options")
    return { blocks: [{ kind: "options", line, list: optionsOfEntries(list.entries) }], end: list.end };
  if (role === "content") {
    const end = list.entries.length > 1 ? list.end : at + 1;
    return { blocks: lines.slice(at, end).map((each) => ({ kind: "prose", line: each })), end };
  }
  const above = lines[at - 1]?.text ?? "";
  const inTurn = label.ordinal === scan.lastNumber + 1;
  // A wrapped sentence can end in a number: "… the total is\n12. What is x?"
  const midSentence = !scan.answered && above.length > 30 && /[\p{Ll},=+]$/u.test(above) && !inTurn;
  const arithmetic =
    /[-:]/.test(label.style) &&
    label.alphabet === "number" &&
    !(/^\s*\p{Lu}/u.test(line.text.slice(label.end)) && (inTurn || scan.stem === ""));
  if (midSentence || arithmetic) return undefined;
  if (label.alphabet === "bullet") {
    const starts = list.entries.flatMap((entry): Block[] => [
      { kind: "start", line: sliceLine(entry.line, entry.label.end) },
      ...entry.wrapped.map((each): Block => ({ kind: "prose", line: each })),
    ]);
    return { blocks: starts, end: list.end };
  }
  return { blocks: [{ kind: "start", id: String(label.ordinal), line: sliceLine(line, label.end) }], end: at + 1 };
}

/** "7 Which …" with no full stop, and numbers too long for a list's label, start a question only in their turn. */
function unlabelledNumber(lines: Line[], at: number, line: Line, scan: Scan): Found | undefined {
  const long = longNumber.exec(line.text);
  const [whole, id] = long ?? bareNumber.exec(line.text) ?? [];
  if (whole === undefined || Number(id) !== scan.lastNumber + 1) return undefined;
  const between = scan.answered || (!scan.numbered && !lines[at - 1]?.text && !asksSomething(scan.stem));
  const hasStem = whole.length < line.text.length || /^\p{Lu}/u.test(lines[at + 1]?.text ?? "");
  return long || (between && hasStem)
    ? { blocks: [{ kind: "start", id, line: sliceLine(line, whole.length) }], end: at + 1 }
    : undefined;
}
