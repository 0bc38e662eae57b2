import { grade, howHard, isRequest, runOnRequest } from "./chat-wording.js";
import { labelOf } from "./label.js";
import { type Line, lineOf, sliceLine } from "./line.js";
import { detailOf, keyOf } from "./metadata.js";

const sentenceEnd = /[?!.:]+(?:\s+|$)|\s[-–—]\s|(?<=^(?:hi|hey|hello)),\s/gi;
const smallTalk = /^(?:hi|hey|hello|i|we|our|my|quick|sorry|working|need)\b(?!.*\d (?!students)[a-z]+s\b)/i;
const tailStart = new RegExp(`(?<=[?!.,;–—-]\\s{1,2}|\\s{2})\\S|(?<=\\s)(?:${howHard}|\\(?(?:for )?${grade})`, "gi");
const opensWithHowHard = new RegExp(`^${howHard}`, "i");
const endsInLabel = /(?:^|\s)(?:\(?\w[.)]|•)\s*$/;
const endsInKey = /(?:answer|key|correct)(?: is\b|\s?[:=]).{1,30}$/i;
const holdsItem = /\b[A-D]\)|answer:/i;
const quotedItem = new RegExp(`^(${howHard} is):? ["“]([^"“”]+)["”](.{0,60})$`, "i");
const inQuotes = /^["“][^"“”]+["”]$/;
const longestRequest = 400;

/** Takes the sentences that address the bot off both ends of a text. */
export function peelRequest(all: Line[], chat: boolean): { lines: Line[]; before: string; after: string } {
  const [, opening, quoted, closing = ""] =
    (chat && all.length === 1 ? quotedItem.exec(all[0]?.text ?? "") : null) ?? [];
  if (opening && quoted) return { lines: [lineOf(quoted, 1)], before: `${opening} this${closing}`, after: "" };

  const lines = [...all];
  const [before, after]: [string[], string[]] = [[], []];
  for (const [at, line] of lines.entries()) {
    const cut = isItemLine(line.text) ? 0 : leadingRequest(line.text, chat);
    const rest = sliceLine(line, cut);
    if (cut > 0) before.push(line.text.slice(0, cut).trim());
    lines[at] =
      cut > 0 && at === lines.length - 1 && inQuotes.test(rest.text) ? sliceLine(rest, 1, rest.text.length - 1) : rest;
    if (rest.text !== "") break;
  }
  for (let at = lines.length - 1, line = lines[at]; line; line = lines[--at]) {
    const cut = trailingRequest(line.text, chat);
    if (cut < line.text.length) {
      after.push(line.text.slice(cut));
      lines[at] = sliceLine(
        line,
        0,
        line.text
          .slice(0, cut)
          .trimEnd()
          .replace(/(?:[,;]|\s[-–—])$/, "").length,
      );
    }
    if (cut > 0) break;
  }
  return { lines, before: before.join("\n"), after: after.reverse().join("\n") };
}

function isItemLine(text: string): boolean {
  return (labelOf(text)?.style ?? "x") !== "x" || (keyOf(text) ?? detailOf(text)) !== undefined;
}

/** How much of a line's start is request. Small talk before a request goes with it. */
function leadingRequest(text: string, chat: boolean): number {
  const ends = [...text.slice(0, longestRequest).matchAll(sentenceEnd)].map((match) => match.index + match[0].length);
  let [cut, from] = [0, 0];
  for (const end of new Set([...ends, text.length])) {
    const sentence = text.slice(from, Math.min(end, from + longestRequest));
    const runOn = runOnRequest(sentence);
    if (runOn > 0) return from + runOn;
    if (sentence.length < longestRequest && isRequest(sentence.trim().replace(/(?: [-–—]|,)$/, ""), chat)) cut = end;
    else if (cut > 0 || !smallTalk.test(sentence)) break;
    from = end;
  }
  return cut;
}

/** Where the request at a line's end starts; its length if there is none. It must follow a question or a key. */
function trailingRequest(text: string, chat: boolean): number {
  const offset = Math.max(0, text.length - longestRequest);
  const starts = [...text.slice(offset).matchAll(tailStart)].map(({ index }) => offset + index);
  const start = (offset > 0 || isItemLine(text) ? starts : [0, ...starts]).find((at) => {
    const [head, tail] = [text.slice(Math.max(0, at - 60), at), text.slice(at)];
    const afterItem = at === 0 || head.trimEnd().endsWith("?") || endsInKey.test(head);
    if (!afterItem && (endsInLabel.test(head) || !opensWithHowHard.test(tail))) return false;
    return !holdsItem.test(tail) && tail.split(/(?<=[?!.])\s+/).every((sentence) => isRequest(sentence, chat));
  });
  return start ?? text.length;
}
