import { maxGrade, minGrade } from "../../items/item.js";
import type { Reply } from "../calls.js";
import { visible } from "./visible.js";

const figure = String.raw`(?<![\d.,])((?<![\w%] ?)-)?(\d+(?:[.,]\d+)?|\.\d+)`;
const percentage = new RegExp(String.raw`${figure} ?(?:%|per ?cent\b)`, "gi");
/** With no percent sign, a number counts only as the whole reply, or as the last thing under a label that names it. */
const unsigned = new RegExp(String.raw`(?:^|(?:percent|estimate)[\w ]*"? ?[:=] ?"?)${figure}(?:"?\s*[,}]|\.?$)`, "gi");

/** A direct estimate, from 0 to 100: the reply's last percentage. A reply that was cut off has no last one. */
export function readPercent({ text, truncated }: Reply): number | undefined {
  if (truncated) return undefined;
  const said = visible(text);
  const signed = [...said.matchAll(percentage)].at(-1);
  const [, minus, digits] = signed ?? [...said.matchAll(unsigned)].at(-1) ?? [];
  if (digits === undefined || minus || /,\d{3}/.test(digits)) return undefined;
  const value = Number(digits.replace(",", "."));
  const mayBeProportion = !signed && value > 0 && value <= 1;
  return value > 100 || mayBeProportion ? undefined : value;
}

const gradeMention = /\bgrades?(?: level)?"?(?: is)? ?:? ?"?(\d+)|\b(\d+)(?:st|nd|rd|th)[ -]grade|^(\d+)\.?$/gi;
const range = /\d(?:st|nd|rd|th)? ?(?:-|to|or|and) ?\d/;

/** The one grade that a reply names. */
export function readGrade({ text }: Reply): number | undefined {
  const said = visible(text);
  const mentions = [...said.matchAll(gradeMention)];
  if (
    mentions.some(({ index, 0: words }) => range.test(said.slice(Math.max(index - 8, 0), index + words.length + 6)))
  ) {
    return undefined;
  }
  const [grade, other] = new Set(mentions.map(([, a, b, c]) => Number(a ?? b ?? c)));
  return grade !== undefined && other === undefined && grade >= minGrade && grade <= maxGrade ? grade : undefined;
}
