import { asksSomething, mentionsQuantity } from "../wording.js";
import { labelOf } from "./label.js";
import { type Line, lineOf, sliceLine } from "./line.js";
import { keyOf } from "./metadata.js";

const thing = "(?:items?|questions?|ones?|drafts?|problems?|mcqs?)";
const these = `(?:(?:this|these|that|those|the following|the next|my|our)(?: \\w+){0,3}? ${thing}|this|these|it(?! to\\b)|they|the following|the ${thing})`;
const ordinal =
  "(?:\\d{1,2}(?:st|nd|rd|th)|first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|eleventh|twelfth)";
const grade = `(?:(?:grade|year|gr\\.?) ?\\d{1,2}|g\\d{1,2}|${ordinal}[ -]grade(?:rs?)?)`;
const howHard = "how (?:hard|difficult|easy|tough|tricky|challenging)";
const verb =
  "(?:check|estimate|rate|try|run|test|review|score|predict|simulate|assess|rank|compare|pilot|grade|look at|take a look|have a look|analy[sz]e)";
const setting = `(?:${grade}(?: (?:math|maths|science|reading|ela|history|students|level|${thing}))*|(?:with|using|use|on) (?:an? |the )?(?:\\d+ students|ensemble|classroom|direct)\\b.*|\\d+ students|ensemble|no names|please|pls)`;

/** Sentences that speak of an item to the bot, and that no item would hold. */
const aboutTheItem = new RegExp(
  [
    `\\b${howHard} (?:(?:is|are|would|will|might|do you think|'s) )?${these}\\b`,
    `\\b${howHard}(?: is it)?(?: for .{0,40})?[?:]*$`,
    `\\b(?:is|are|would|will) ${these} (?:be )?(?:too |a |an )?(?:hard|easy|difficult|ok|okay|fair|good|appropriate|suitable|right|work)\\w*(?: enough| fit| ${thing})?(?: for\\b|[?:]*$)`,
    `\\b(?:estimate|predict|check|rate|what(?:'s| is)) (?:me )?(?:the |its |their )?(?:difficulty|p-value)(?:[?:.]*$| (?:of|for|on) (?:${these}|${grade}))`,
    `^(?:difficulty|thoughts|any thoughts|what do you think(?: (?:of|about) ${these})?)(?: for .{0,30})?[?.]*$`,
    `\\b(?:students|kids|graders|class) (?:would|will|might|could) (?:get|answer|solve|do on|find|miss) ${these}\\b`,
    `\\b(?:would|will|can|could) (?:my |our |an? |most )?(?:\\w+ ){0,2}(?:students?|kids|graders?|class) (?:get|answer|solve|do on|do with|find|handle|struggle with) ${these}(?: right| correct\\w*| hard)?[?:.]*$`,
    `^(?:(?:hi|hey|hello|ok|okay|so|also|now|and)\\b\\W+)?(?:(?:can|could|would|will) you )?(?:please |pls )?${verb}(?: at)?(?: ${these})?(?: out)?(?: for me| for us)?(?:,? (?:for |at |as )?${setting})*[?:.!]*$(?<!^(?:estimate|compare|check|grade|score|rate|test|run)[:.]?)`,
    `^(?:\\w+,? )?here(?:'s|’s| is| are) .{0,40}\\b(?:${thing}|another)\\b(?! (?:that|from a survey))`,
    `\\b(?:i|we)(?:'ve|’ve| have| just)* (?:wrote|written|drafted|revised|rewrote) .{0,30}\\b(?:this|these|${thing})\\b`,
    `^(?:\\w+,? )?(?:(?:can|could|would|will) you|please|pls) (?:please |quickly )?${verb} ${these}(?: out)?(?: (?:for|with|on|at|using|as|against|and|before|please)\\b.*|[?.!:]*)$`,
    `\\b(?:strateg(?:y|ies)|ensemble|classroom|simulat\\w+|difficulty|p-value|band|feedback|estimate|second opinion)\\b.{0,30}\\b(?:on|for|of) ${these}(?: for .{0,30})?[?.!:]*$(?<!\\bit[?.!:]*)`,
    `^(?:this is |here is )?(?:an? |my |our |some |new |draft )*${grade}(?: [a-z]+){0,2} ${thing}[:.!]*$|^(?:an? |new |draft )*(?:[a-z]+ )?${thing} for (?:my |our )?${grade}[:.!]*$`,
    `^for (?:my|our) ${grade}(?: \\w+){0,2}[:.!]*$`,
    `^(?:what|how) about ${these}(?: for .{0,30})?[?:]*$`,
    `^(?:(?:a |one )?(?:new|another|next|revised|draft|quick)(?: \\w+)? ${thing}|one more|another)(?: for .{0,40})?[:.!]+$`,
    `^(?:this is|these are|it(?:'s|’s| is)|they(?:'re|’re| are)) (?:meant |intended )?(?:for|aimed at) .{0,20}${grade}`,
  ].join("|"),
  "i",
);
/** Asides that count only in a chat: in a file, "Grade 4" is a heading. */
const aside = new RegExp(
  `^\\(?(?:(?:hi|hey|hello|good morning)(?: there| team| all| itempilot| bot)?|thanks?(?: you)?(?: so much| a lot| in advance)?|thx|cheers|(?:for |at )?${setting}(?:,? (?:for |at )?${setting})*)\\)?[\\s.,!?:–—-]*$`,
  "i",
);
/** A request that runs into the stem with no full stop. */
const runOn = new RegExp(
  `^${howHard} (?:is|are|would) ${these}(?: be)?(?: for (?:an? )?${grade}(?: students?)?)?(?:,| [-–—])? (?!(?:for|with|using|to|in|on|at|be|if|and|or|compared|please|${thing})\\b)`,
  "i",
);
const sentenceEnd = /[?!.:]+(?:\s+|$)|\s[-–—]\s|(?<=^(?:hi|hey|hello)),\s/gi;
const tailStart = new RegExp(`(?<=[?!.,;–—-]\\s{1,2}|\\s{2})\\S|(?<=\\s)(?:${howHard}|\\(?(?:for )?${grade})`, "gi");
const quotedItem = new RegExp(`^(${howHard} is):? ["“]([^"“”]+)["”](.{0,60})$`, "i");
const longestRequest = 400;

/** Takes the sentences that address the bot off both ends of a text. */
export function peelRequest(all: Line[], chat: boolean): { lines: Line[]; before: string; after: string } {
  const isRequest = (text: string): boolean =>
    text.length < longestRequest && (aboutTheItem.test(text.trim()) || (chat && aside.test(text.trim())));
  const [, opening, quoted, closing = ""] =
    (chat && all.length === 1 ? quotedItem.exec(all[0]?.text ?? "") : null) ?? [];
  if (opening && quoted) return { lines: [lineOf(quoted, 1)], before: `${opening} this${closing}`, after: "" };

  const lines = [...all];
  const [before, after]: [string[], string[]] = [[], []];

  for (const [at, line] of lines.entries()) {
    const cut =
      /^grade ?:/i.test(line.text) || (labelOf(line.text)?.style ?? "x") !== "x"
        ? 0
        : leadingRequest(line.text, isRequest);
    if (cut > 0) before.push(line.text.slice(0, cut).trim());
    lines[at] = unquoted(sliceLine(line, cut), cut > 0 && at === lines.length - 1);
    if (lines[at].text !== "") break;
  }
  for (let at = lines.length - 1, line = lines[at]; line; line = lines[--at]) {
    const cut = trailingRequest(line.text, isRequest);
    if (cut < line.text.length) after.unshift(line.text.slice(cut));
    if (cut < line.text.length)
      lines[at] = sliceLine(line, 0, line.text.slice(0, cut).replace(/(?:[,;]|\s[-–—])\s*$/, "").length);
    if (cut > 0) break;
  }
  return { lines, before: before.join("\n"), after: after.join("\n") };
}

/** How much of a line's start is request. Small talk before a request goes with it. */
function leadingRequest(text: string, isRequest: (text: string) => boolean): number {
  const head = text.slice(0, longestRequest);
  const ends = [...head.matchAll(sentenceEnd)].map((match) => match.index + match[0].length);
  let [cut, from] = [0, 0];
  for (const end of ends.at(-1) === text.length ? ends : [...ends, text.length]) {
    const sentence = text.slice(from, end);
    const joined = runOn.exec(sentence)?.[0];
    if (joined && !isRequest(sentence.slice(joined.length)) && sentence.length > joined.length + 6)
      return from + joined.length;
    if (isRequest(sentence) || isRequest(sentence.replace(/[\s–—,-]+$/, ""))) cut = end;
    else if (
      cut > 0 ||
      !/^(?:hi|hey|hello|i|i'm|i’m|we|we're|our|my|quick|sorry|working|need)\b/i.test(sentence) ||
      /\d [a-z]+s\b(?<!students)/.test(sentence)
    )
      break;
    from = end;
  }
  return cut;
}

/** Where the request at a line's end starts; its length if there is none. */
function trailingRequest(text: string, isRequest: (text: string) => boolean): number {
  const label = labelOf(text);
  const labelled = label !== undefined && label.style !== "x";
  const starts = [...text.matchAll(tailStart)]
    .map(({ index }) => index)
    .filter((at) => at > text.length - longestRequest);
  const sentencesOf = (tail: string): string[] => tail.split(/(?<=[?!.])\s+/);
  const start = [0, ...starts].find((at) => {
    const [head, tail] = [text.slice(0, at), text.slice(at)];
    if (
      at === 0
        ? labelled || keyOf(text) !== undefined || /^grade ?:/i.test(text)
        : /(?:^|\s)(?:\(?\w[.)]|•)\s*$/.test(head) && !/(?:answer|key)\W+\w\.\s*$/i.test(head)
    )
      return false;
    const afterItem = at === 0 || /\?\s*$|(?:answer|key)\b.{1,30}$/i.test(head);
    const opensTail = at > 0 || !/\b[A-D]\)|answer:|\? \S/i.test(sentencesOf(tail)[0] ?? "");
    return opensTail && sentencesOf(tail).every(isRequest) && (afterItem || new RegExp(`^${howHard}`, "i").test(tail));
  });
  return start ?? text.length;
}

function unquoted(line: Line, wholeItem: boolean): Line {
  return wholeItem && /^["“][^"“”]+["”]$/.test(line.text) ? sliceLine(line, 1, line.text.length - 1) : line;
}

const aboutResults = new RegExp(
  `\\b(?:why|what if|what about|how about|how come|${howHard}|options? [a-e]|(?:chose|choose|picked|pick) [a-e]|keys? (?:is|to|should)|the key|distractors?|simulat\\w+|strateg\\w+|ensemble|calibrat\\w+|re-?run|run|again|interval|confiden\\w+|accura\\w+|band|below basic|proficient|p-value|difficult\\w*|harder|easier|hardest|easiest|(?:which|the|another|other) models?|(?:this|that|the|these|my) (?:${thing}|results?|card|chart|estimate|prediction)|${thing} \\d|does .{0,20} mean|got (?:it|this|that)|correct|you|your|${grade})\\b`,
  "i",
);

/** Whether chat text opens as a question or an order to the bot does. */
export function isForTheBot(text: string): boolean {
  return /^(?:and |but |also |ok,? |so )?(?:why(?:\?| (?:is|was|did|do|does) (?:it|that|this|they|you)\b)|what if|what about|(?:can|could|would|will|do) you\b(?! find| solve)|please|re-?run|run it|(?:change|make|try) (?:it|that|this|the key|option)|i think|actually)/i.test(
    text,
  );
}

/** Whether chat text with neither options nor a key is a question for students, rather than one for the bot. */
export function isTestQuestion(text: string): boolean {
  if (!asksSomething(text) || !mentionsQuantity(text)) return false;
  const numbers = text.replace(new RegExp(grade, "gi"), "").match(/\d+(?:[.,]\d+)?|[¼-¾⅐-⅞]/g)?.length ?? 0;
  const story = numbers >= 2 && /^if you\b|[.!]\s+\S/i.test(text);
  if (story) return !isForTheBot(text) && !/^why\b|\boption [a-e]\b|\bsimulat/i.test(text);
  if (
    aboutResults.test(text) ||
    (numbers < 2 && /^(?:is|are|was|does|do|did|can|could|should|would|will|so|only|really)\b/i.test(text))
  )
    return false;
  return numbers > 0 || !/\b(?:it|this|that|i|we|students|items|questions)\b/i.test(text);
}
