import { pictureMark } from "../candidate.js";
import { parseGrade } from "../details.js";
import { asksSomething } from "../wording.js";
import type { Answer } from "./answer-key.js";
import type { Block } from "./blocks.js";
import { type Line, lineOf } from "./line.js";
import type { Detail } from "./metadata.js";
import type { OptionList } from "./option-list.js";
import { withoutPoints } from "./question-start.js";
import { isDirection, isHeading, isTitle, passageIntro, questionsServed, speaksOfPassage } from "./surroundings.js";

/** The parts of one item, gathered from the text. */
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

export interface Assembly {
  questions: Question[];
  /** Each answer key, with the questions before it. */
  answerKeys: { answers: Answer[]; questions: Question[] }[];
  /** Titles, directions and other text that belongs to no item. */
  leftOver: string[];
}

interface Passage {
  text: string;
  range?: [number, number];
  remaining?: number;
  /** No line announced it, so it goes only to questions that speak of it. */
  guessed?: boolean;
}

const shortestPassage = 200;

export function assemble(blocks: Block[]): Assembly {
  const assembler = new Assembler();
  blocks.forEach((block, at) => assembler.add(block, blocks, at));
  return assembler.finish();
}

class Assembler {
  private readonly result: Assembly = { questions: [], answerKeys: [], leftOver: [] };
  private current: Question | undefined;
  /** Text and details that wait to learn which item they belong to. */
  private loose: Line[] = [];
  private details: Detail[] = [];
  private passage: Passage | undefined;
  /** No blank line parts the loose text from the item above. */
  private looseFollowsItem = false;
  private keyed = 0;

  add(block: Block, blocks: Block[], at: number): void {
    switch (block.kind) {
      case "prose":
        return this.addProse(block.line, blocks[at - 1]);
      case "start":
        return this.addStart(block.line, block.id);
      case "options":
        return this.addOptions(block.line, block.list);
      case "key":
        return this.addKey(block.line, block.value);
      case "detail":
        return this.addDetail(block, blocks, at);
      case "answers":
        this.flush();
        this.result.answerKeys.push({ answers: block.answers, questions: this.result.questions.slice(this.keyed) });
        this.keyed = this.result.questions.length;
    }
  }

  finish(): Assembly {
    this.flush();
    this.result.questions.at(-1)?.details.push(...this.details);
    return this.result;
  }

  /** The current item while its stem may still grow. */
  private get open(): Question | undefined {
    return this.current && !this.current.list && this.current.keys.length === 0 ? this.current : undefined;
  }

  private get hasLoose(): boolean {
    return this.loose.length > 0;
  }

  private addProse(line: Line, previous: Block | undefined): void {
    const { open } = this;
    if (
      open &&
      line.text &&
      previous?.line.text === "" &&
      (passageIntro(line.text) ?? isTitle(line.text)) &&
      open.stem.some(asksSomething)
    ) {
      this.current = undefined;
    }
    if (!this.hasLoose) this.looseFollowsItem = !this.open && previous?.line.text !== "";
    if (this.open) this.open.stem.push(line.text);
    else if (line.text !== "" || this.hasLoose) this.loose.push(line);
  }

  private addStart(line: Line, number: string | undefined): void {
    const { open } = this;
    const text = withoutPoints(line.text);
    // "Question 3", then a passage or details, then "Stem: …" is one item.
    if (open && number === undefined && !open.stem.some(asksSomething)) {
      open.stem.push(text);
      return;
    }
    const lines = open ? takeUnannouncedPassage(open) : this.loose.splice(0);
    if (this.current && lines.length > 0 && this.looseFollowsItem) this.takeTrailing(this.current, lines, text);
    this.takeContext(lines);
    this.begin({ line: line.number, number, opened: true, stem: [text] });
  }

  /** Takes off `lines` what belongs to the item above: a remark right under it, or a picture that may be its own. */
  private takeTrailing(above: Question, lines: Line[], nextStem: string): void {
    const [paragraph = []] = paragraphsOf(lines);
    const text = textOf(paragraph);
    if (paragraph.some((line) => passageIntro(line.text) ?? isTitle(line.text)) || speaksOfPassage(nextStem)) return;
    if (text.includes(pictureMark)) above.stem.push(pictureMark);
    if (text.length > shortestPassage || /\b(?:above|the (?:table|information|data))\b/i.test(nextStem)) return;
    lines.splice(0, paragraph.length);
    if (text.endsWith("?")) this.openLoose(paragraph, false);
    else above.details.push({ name: "Notes", value: text });
  }

  private addOptions(line: Line, list: OptionList): void {
    const waiting = this.current && !this.current.list && !this.hasLoose ? this.current : undefined;
    const question =
      waiting ??
      this.openLoose(this.loose.splice(0), true) ??
      this.begin({ line: line.number, opened: false, stem: [] });
    question.list = list;
  }

  private addKey(line: Line, value: string): void {
    const { current } = this;
    const awaitsKey =
      current?.list &&
      current.keys.length === 0 &&
      (/^\(?[a-k]\b/i.test(value) || !this.loose.some(({ text }) => asksSomething(text)));
    if (awaitsKey && this.hasLoose) current.stem.push(...this.loose.splice(0).map(({ text }) => text));
    const question =
      this.openLoose(this.loose.splice(0), true) ??
      this.current ??
      this.begin({ line: line.number, opened: false, stem: [] });
    question.keys.push(value);
  }

  private addDetail(block: Block & { kind: "detail" }, blocks: Block[], at: number): void {
    const { detail, line } = block;
    const { current, open } = this;
    const nearby = blocks.slice(at + 1, at + 40);
    const next = nearby.find((each) => each.kind !== "detail");
    const nextFilled = nearby.find(
      (each) => each.kind !== "detail" && (each.kind !== "prose" || each.line.text !== ""),
    );
    const afterBlank = blocks[at - 1]?.kind === "prose" && blocks[at - 1]?.line.text === "";
    const inStem =
      blocks[at - 1]?.kind !== "detail" &&
      !afterBlank &&
      (open
        ? open.stem.some(Boolean)
        : this.hasLoose && !this.loose.every(({ text }) => text === "" || isHeading(text)));
    // "Type: oak" between two lines of a stem is the stem's own data.
    if (
      inStem &&
      !block.explains &&
      !(detail.field === "grade" && parseGrade(detail.value)) &&
      detail.field !== "id" &&
      next?.kind === "prose" &&
      next.line.text !== ""
    ) {
      blocks[at] = { kind: "prose", line };
      return this.addProse(line, blocks[at - 1]);
    }
    const repeats = current?.details.some(({ name }) => name === detail.name) ?? false;
    const leadsNext = afterBlank && (nextFilled?.kind === "start" || nextFilled?.kind === "prose");
    const opensCard = !open && detail.field === "id" && next?.line.text !== "" && next !== undefined;
    const belongsToNext =
      this.details.length > 0 || repeats || opensCard || (leadsNext && !(open && !open.stem.some(asksSomething)));
    if (block.explains && this.hasLoose) this.openLoose(this.loose.splice(0), true);
    if (this.current && (block.explains ?? (!this.hasLoose && !belongsToNext))) this.current.details.push(detail);
    else {
      if (open) this.current = undefined;
      this.details.push(detail);
    }
  }

  private begin(start: Pick<Question, "line" | "number" | "opened" | "stem">): Question {
    const { passage } = this;
    const number = Number(start.number ?? Number.NaN);
    const outOfRange = passage?.range && (number < passage.range[0] || number > passage.range[1]);
    const served =
      passage && !outOfRange && passage.remaining !== 0 && (!passage.guessed || speaksOfPassage(start.stem.join(" ")));
    if (served && passage.remaining) passage.remaining--;
    this.current = { ...start, keys: [], details: this.details.splice(0), ...(served && { passage: passage.text }) };
    this.result.questions.push(this.current);
    return this.current;
  }

  /** Text before a numbered question: titles and directions are set aside, and the rest is a passage. */
  private takeContext(lines: Line[]): void {
    const introAt = lines.findIndex(({ text }) => passageIntro(text));
    const introText = lines[introAt]?.text ?? "";
    const intro = passageIntro(introText);
    const following = lines.slice(introAt + 1).filter(({ text }) => !passageIntro(text));
    // "Use the passage above for questions 1–3" comes after its passage.
    const body =
      intro && (intro.rest !== "" || following.some(({ text }) => text))
        ? following
        : lines.filter((_, at) => at !== introAt);
    const announced = intro !== undefined && body === following;
    const firstSentence = body.findIndex(({ text }) => text !== "" && !isTitle(text) && !isDirection(text));
    const kept = announced
      ? body
      : body.slice(firstSentence < 0 ? body.length : firstSentence).filter(({ text }) => !isDirection(text));
    while (kept.length > 0 && /^(?:questions:?|)$|^(?:now )?answer the\b/i.test(kept.at(-1)?.text ?? "")) kept.pop();
    const text = `${intro?.rest ?? ""}\n${textOf(kept)}`.trim();
    const filled = kept.filter((line) => line.text !== "");
    const isPassage =
      text !== "" && (intro !== undefined || filled.length > 3 || !filled.every((line) => isHeading(line.text)));
    const used = new Set(isPassage ? kept : []);
    const unused = lines.filter((line, at) => line.text && at !== introAt && !used.has(line)).map((line) => line.text);
    this.result.leftOver.push(textOf(unused.map((each) => ({ text: each }))));
    if (isPassage) this.passage = { text, range: intro?.range, remaining: questionsServed(introText) };
    // A picture above the first question is a logo. Above a later one, it may be that question's figure.
    else if (this.current && unused.includes(pictureMark)) this.passage = { text: pictureMark, remaining: 1 };
    else if (unused.some(isTitle) && !this.passage?.range) this.passage = undefined;
  }

  /** Makes items of text that no number opened. The last of them is returned, to take the options or the key. */
  private openLoose(lines: Line[], answered: boolean): Question | undefined {
    let paragraphs = paragraphsOf(lines);
    const isFrontMatter = (paragraph: Line[] = []): boolean =>
      paragraph.every(({ text }) => isTitle(text) || (isDirection(text) && !/\d/.test(text) && !passageIntro(text)));
    while (paragraphs.length > (answered ? 1 : 0) && isFrontMatter(paragraphs[0]))
      this.result.leftOver.push(textOf(paragraphs.shift() ?? []));

    const [only] = paragraphs;
    const announced = paragraphs.slice(0, 2).some((paragraph) => passageIntro(paragraph[0]?.text ?? ""));
    if (
      only &&
      paragraphs.length === 1 &&
      (announced ? only.length > 1 : only.every(({ text }) => isOwnQuestion(text)))
    ) {
      paragraphs = announced ? [only.slice(0, -1), only.slice(-1)] : only.map((line) => [line]);
    }
    const context = paragraphs.slice(0, -1);
    const last = paragraphs.at(-1);
    const introOnly = context.flat().length === 1 && passageIntro(context[0]?.[0]?.text ?? "")?.rest === "";
    const guessed =
      !announced && textOf(context.flat()).length >= shortestPassage && speaksOfPassage(textOf(last ?? []));
    if (last && context.length > 0 && !introOnly && (announced || guessed)) {
      this.takeContext(joinParagraphs(context));
      if (guessed && this.passage) this.passage.guessed = true;
      paragraphs = [last];
    }

    let question: Question | undefined;
    let from = 0;
    paragraphs.forEach((paragraph, at) => {
      const isLast = at === paragraphs.length - 1;
      if (
        !isLast &&
        !(
          isOwnQuestion(textOf(paragraph)) &&
          paragraphs.slice(at + 1, at + 6).some((later) => asksSomething(textOf(later)))
        )
      )
        return;
      const stem = joinParagraphs(paragraphs.slice(from, at + 1));
      from = at + 1;
      if (!answered && !asksSomething(textOf(stem)) && !/\d ?[-+−×÷*] ?\d/.test(textOf(stem)))
        this.result.leftOver.push(textOf(stem));
      else question = this.begin({ line: stem[0]?.number ?? 0, opened: false, stem: stem.map(({ text }) => text) });
    });
    return question;
  }

  private flush(): void {
    this.openLoose(this.loose.splice(0), false);
    this.current = undefined;
  }
}

/** A complete numeric question, which needs nothing that follows it. */
function isOwnQuestion(text: string): boolean {
  return /(?:\?|= ?_*)$/.test(text) && /\d|how many/i.test(text);
}

/** A long text that follows a finished question, and asks nothing, is for the questions below. */
function takeUnannouncedPassage({ stem, line }: Question): Line[] {
  const end = stem.findIndex((text, at) => text.endsWith("?") && stem[at + 1] === "") + 1;
  const rest = stem.slice(end).join("\n");
  if (end === 0 || rest.length < shortestPassage || /\t| \| /.test(rest) || rest.trim().endsWith("?")) return [];
  return stem.splice(end).map((text) => lineOf(text, line));
}

function paragraphsOf(lines: Line[]): Line[][] {
  const paragraphs: Line[][] = [[]];
  for (const line of lines) {
    if (line.text === "") paragraphs.push([]);
    else paragraphs.at(-1)?.push(line);
  }
  return paragraphs.filter((paragraph) => paragraph.length > 0);
}

function joinParagraphs(paragraphs: Line[][]): Line[] {
  return paragraphs.flatMap((paragraph, at) => (at === 0 ? paragraph : [lineOf("", 0), ...paragraph]));
}

function textOf(lines: Pick<Line, "text">[]): string {
  return lines
    .map(({ text }) => text)
    .join("\n")
    .replace(/\n{3,}/g, "\n\n")
    .trim();
}
