// "The field test gave 48%", "p-value was .48", "real students scored 48 percent".

/** A statement with a figure in it. A question, a wish or a supposition records nothing. */
export const fieldResultWords =
  /^(?!.*(?:\?|\b(?:if|would|should|could|might|will|want|expect\w*|hope|aim|target|before)\b))(?=.*\d).*\b(?:field[- ]?(?:test(?:ed|ing)?|result|trial)|pilot(?:ed)?|pre-?test(?:ed)?|p[- ]?value|p(?= ?=)|observed|(?:real|actual) (?:students|kids|result|percent\w*))\b/i;

/** A field test gives many figures, and only its percent correct is wanted. */
const otherFigure =
  /\b(?:wrong\w*|incorrect\w*|miss\w*|fail\w*|pick\w*|cho[os]\w+|select\w*|answered [a-e]\b|omit\w*|skip\w*|blank|\w*biserial|discrim\w+|correlat\w+|logits?|rasch|irt|higher|lower|more|less|fewer|points|gap|girls|boys|out of)\b|\d ?(?:\/|of|-|–|to) ?\d+ ?(?:%|$|[.,])/i;

const figure = String.raw`(?<![\w.,/])(-?(?:\d+(?:[.,]\d+)?|\.\d+))(?![\d/])`;
const inPercent = new RegExp(String.raw`${figure} ?(?:%|per ?cent\b)`, "gi");
const bare = new RegExp(
  String.raw`\b(?:gave|scored|(?:p[- ]?value|p|percent correct)(?: was| is| of| ?[:=])?) ?${figure}[.! ]*(?:$|[,(]|(?:on|for|in|with) )`,
  "gi",
);

/** Undefined when there are two figures, or one that may be something other than the percent correct. */
export function percentIn(text: string): number | undefined {
  if (otherFigure.test(text.replace(/\b[a-z]+\d[\w-]*/gi, ""))) return undefined;
  const valuesBy = (pattern: RegExp): number[] =>
    [...text.matchAll(pattern)].map(([, digits = ""]) => Number(digits.replace(",", ".")));
  const percents = valuesBy(inPercent);
  if (percents.length) return percents.length === 1 ? percents[0] : undefined;
  const [value, second] = valuesBy(bare);
  if (value === undefined || second !== undefined || value === 1) return undefined;
  return value < 1 ? Number((value * 100).toFixed(6)) : value;
}
