import { numberPattern, parseNumber } from "../../items/number.js";

/** What some words state: an answer; `null` for an answer that cannot be scored; `undefined` for no answer at all. */
export type Stated = string | null | undefined;

const lead =
  /^(?:[\s:"'([{]|\$(?!-?[\d.])|(?:about|approximately|around|exactly|probably|equal to|that|[a-z] ?=|[≈~=])(?![a-z]))*/i;
const leadingNumber = new RegExp(String.raw`^(${numberPattern})( ?(?:%|per ?cent\b))?`, "i");
const anyNumber = new RegExp(String.raw`(?<![\w.,/^])(?:(?<![\d)] ?)(?=-)|(?![-+]))(${numberPattern})`, "g");
/** What makes a number part of something longer: 3:4, 2π, 3 + 4, 2^5, 1.2e3. */
const goesOn = /^(?: ?(?:[+*×÷·/^:]|-|x) ?[\d(]|[²³πx√\\]| ?π|e[-+]?\d|, ?-?\d|\.\.\.\d)/;
const orAnother = /^[^\d.\n]{0,16}\b(?:or|to|and)(?: maybe| perhaps| possibly)? [-$]*\.?\d/i;

/** Up to the end of the sentence or the line. */
export function firstSentence(words: string): string {
  return words.trimStart().split(/\n|(?<=[.!?])\s(?=[A-Z])/, 1)[0] ?? "";
}

/** The number that the words begin with, or that their sum comes to, as written: "1/2", "$1,250", "25%". */
export function statedQuantity(words: string): Stated {
  const [clause = ""] = firstSentence(words.replace(lead, "")).split(
    /,? (?:because|since|as|which|so|but)\b| \((?=[a-z]|.*=)/i,
    1,
  );
  if (!leadingNumber.test(clause)) return undefined;
  const result = clause.slice(clause.lastIndexOf("=") + 1).replace(lead, "");
  const [whole, number, percent] = leadingNumber.exec(result) ?? [];
  if (whole === undefined || number === undefined) return null;
  const rest = result.slice(whole.length);
  const nextWord = /^ (?!and|or|to\b|times)[a-z]+/i.exec(rest)?.[0] ?? "";
  if (goesOn.test(rest) || orAnother.test(rest) || parseNumber(number + nextWord) === undefined) return null;
  return /^[^.!]*\?/.test(rest) ? undefined : `${number}${percent ? "%" : ""}`;
}

/** Where each number in the text begins. */
export function numberPlaces(text: string): number[] {
  return [...text.matchAll(anyNumber)].map(({ index }) => index);
}
