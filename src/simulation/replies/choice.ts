import { optionIndex, optionLetter } from "../../items/item.js";
import { parseNumber, sameNumber } from "../../items/number.js";
import { firstSentence, statedQuantity, type Stated } from "./quantity.js";
import { undressed } from "./visible.js";

const lead =
  /^(?:[\s:"'>#]|(?:probably|definitely|clearly|likely|most|obviously|therefore|then|still|actually|it's|it is|that it's|(?:the )?(?:option|choice|letter|answer))\b,?)*/i;
const letter = /^[$([{<]*([A-Za-z])(?![\w'²³^])[$)\]}>"']*/;
/** After these, "A" is an option and no article. */
const afterLetter =
  /^ (?:because|since|as|is|was|which|and|or|for|so|but|with|then|though|here|too|instead|now|seems|looks)\b/;
const alsoLetter =
  /^[ ,]*(?:and|&|\/|,) ?"?\(?([A-Z])(?=[).,"]|$| are\b)|^[^.;]{0,60}?\b(?:or|maybe|perhaps|possibly),? (?:(?:maybe|perhaps|possibly|option|choice) )?\(?([A-Z])\b/;
const reasons = /\b(?:because|since|not|than)\b|n't\b/;

/** Spacing, case and a closing full stop do not tell options apart. */
const comparable = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[ $"]/g, "")
    .replace(/[.!]+$/, "");

const only = <T>(values: T[]): T | undefined => (values.length === 1 ? values[0] : undefined);

/** Tells which of an item's options some words name: by letter, by text, by value or, if `numbered`, by number. */
export class Choices {
  private readonly texts: string[];

  constructor(
    options: string[],
    private readonly numbered: boolean,
  ) {
    this.texts = options.map((option) => undressed(option).replace(/\s+/g, " ").trim());
  }

  /** `bare` words have no marker before them, so must be an answer and not the start of a sentence. */
  stated(words: string, bare = false): Stated {
    const said = words.replace(lead, "");
    if (this.listsOptions(said)) return undefined;
    const line = said.split("\n", 1)[0] ?? "";
    const number = this.numbered ? /^\(?(\d+)(?:\)|\.?$|\. )/.exec(line) : null;
    if (number)
      return Number(number[1]) >= 1 && this.texts[Number(number[1]) - 1] ? optionLetter(Number(number[1]) - 1) : null;

    const whole = /^\W*[a-z]\W*$/i.test(line) ? undefined : (this.exactly(line) ?? this.exactly(firstSentence(line)));
    if (whole) return whole;
    const byLetter = this.byLetter(line, bare);
    if (byLetter !== undefined) return byLetter;
    if (bare) return parseNumber(line) === undefined ? undefined : this.byValue(line);
    const byText = this.byText(line);
    return byText === undefined ? this.byValue(line) : byText;
  }

  /** The options whose whole text stands in the sentence, leaving out one that is only part of another. */
  mentioned(sentence: string): string[] {
    const found = this.texts.filter((text) => {
      const escaped = text.replace(/\.$/, "").replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
      return text.length > 1 && new RegExp(String.raw`(?<![\w./-])${escaped}(?!\w|[.,/]\d)`, "i").test(sentence);
    });
    return found
      .filter((text) => !found.some((other) => other !== text && other.includes(text)))
      .map((text) => optionLetter(this.texts.indexOf(text)));
  }

  /** The model is reading out the options, or going through them, and has not chosen yet. */
  private listsOptions(said: string): boolean {
    return (
      /^\(?A[).:] [^]*?(?:\n|  ?)\(?B[).:] /.test(said) &&
      !/^[^\n]*\n\s*\n/.test(said.replace(/\n\s*\n(?=\(?B[).:])/, "\n"))
    );
  }

  private exactly(text: string): string | undefined {
    const same = (equal: (option: string) => boolean): string | undefined =>
      only(this.texts.flatMap((option, index) => (equal(option) ? [optionLetter(index)] : [])));
    return same((option) => option === text.trim()) ?? same((option) => comparable(option) === comparable(text));
  }

  private byLetter(line: string, bare: boolean): Stated {
    const [label, found] = letter.exec(line) ?? [];
    const own = found && this.texts[optionIndex(found)];
    if (label === undefined || found === undefined || own === undefined) return undefined;
    const choice = found.toUpperCase();
    const rest = line.slice(label.length);
    const after = firstSentence(rest.replace(/^[ .:,=-]+/, "")).replace(/^\((.*)\)\.?$/, "$1");

    const quotesOwn = comparable(after).startsWith(comparable(own));
    const closed = label.length > 1 || /^(?:$|[.,:;!?/]| [-—(]| because\b)/.test(rest);
    const inSentence = !bare && (/^[^AIa-z]$/.test(found) || afterLetter.test(rest) || !/^ [a-z]/.test(rest));
    if (!quotesOwn && !closed && !inSentence) return undefined;
    if (/^ ?\?/.test(rest) && /\w/.test(rest)) return undefined;
    if (/^[ .,:-]*(?:is|was|would be|can't be|cannot be) (?:wrong|incorrect|not\b|too )/.test(rest)) return undefined;

    const remainder = quotesOwn ? rest.replace(own, "") : rest;
    const [span = "", listed, offered] = alsoLetter.exec(remainder) ?? [];
    const second = listed ?? offered;
    if (second && second !== choice && this.texts[optionIndex(second)] && !reasons.test(span)) return null;
    // The letter of one option with the text of another.
    const quoted = this.exactly(after) ?? (parseNumber(after) === undefined ? undefined : this.byValue(after));
    return quoted && quoted !== choice ? null : choice;
  }

  private byText(line: string): Stated {
    const [clause = ""] = firstSentence(line).split(/,? (?:because|since|as|which|so|but|not)\b/i, 1);
    const named = this.mentioned(clause).filter(
      (choice) => parseNumber(this.texts[optionIndex(choice)] ?? "") === undefined,
    );
    const start = comparable(clause.replace(/^(?:the|an?|that) /i, ""));
    const first = named.find((choice) => {
      const text = comparable(this.texts[optionIndex(choice)] ?? "");
      return [start, comparable(clause)].some(
        (said) => said.startsWith(text) && !/^[-+*/^=\d]/.test(said.slice(text.length)),
      );
    });
    return first && named.length > 1 ? null : first;
  }

  private byValue(line: string): Stated {
    const quantity = statedQuantity(line);
    const value = quantity && parseNumber(quantity);
    if (typeof value !== "number") return quantity === undefined ? undefined : null;
    const equal = this.texts.flatMap((option, index) =>
      sameNumber(parseNumber(option) ?? NaN, value) ? [optionLetter(index)] : [],
    );
    // Options such as 3 m and 3 cm are told apart by their text.
    return only(equal) ?? only(this.mentioned(firstSentence(line)).filter((choice) => equal.includes(choice))) ?? null;
  }
}
