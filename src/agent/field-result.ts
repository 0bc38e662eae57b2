// "The field test gave 48%", "p-value was .48", "real students scored 48 percent".

/** A statement with a figure in it. A question, a wish or a supposition records nothing. */
export const fieldResultWords =
  /^(?!.*(?:\?|\b(?:if|would|should|could|might|will|want|expect\w*|hope|aim|target|before)\b))(?=.*\d).*\b(?:field[- ]?(?:test(?:ed|ing)?|result|trial)|pilot(?:ed)?|pre-?test(?:ed)?|p[- ]?value|observed|(?:real|actual) (?:students|kids|result|percent\w*))\b/i;

const figure = String.raw`(?<![\w.,/])(-?(?:\d+(?:[.,]\d+)?|\.\d+))(?![\d/])`;
const inPercent = new RegExp(String.raw`${figure} ?(?:%|per ?cent\b)`, "gi");
const afterVerb = new RegExp(
  String.raw`(?:\b(?:gave|was|is|of|at|scored|got|value|observed)|[:=]) ?${figure}[.! ]*(?:$|(?:on|for|in) )`,
  "gi",
);

/** Undefined when there are two figures, or when one could be either a percent or a proportion. */
export function percentIn(text: string): number | undefined {
  const valuesBy = (pattern: RegExp): number[] =>
    [...text.matchAll(pattern)].map(([, digits = ""]) => Number(digits.replace(",", ".")));
  const percents = valuesBy(inPercent);
  if (percents.length) return percents.length === 1 ? percents[0] : undefined;
  const [value, second] = valuesBy(afterVerb);
  if (value === undefined || second !== undefined || value === 1) return undefined;
  return value < 1 ? Number((value * 100).toFixed(6)) : value;
}
