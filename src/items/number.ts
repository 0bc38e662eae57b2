const vulgarFractions: Record<string, string> = {
  "½": "1/2", "⅓": "1/3", "⅔": "2/3", "¼": "1/4", "¾": "3/4", "⅕": "1/5", "⅖": "2/5", "⅗": "3/5", "⅘": "4/5",
  "⅙": "1/6", "⅚": "5/6", "⅐": "1/7", "⅛": "1/8", "⅜": "3/8", "⅝": "5/8", "⅞": "7/8", "⅑": "1/9", "⅒": "1/10",
}; // prettier-ignore

const whole = String.raw`(?:[1-9]\d{0,2}(?:,\d{3})+(?!\d)|\d+)`;
const magnitude = [
  String.raw`(?:\d+ )?\d+ ?\/ ?\d+`, // 3/4, 1 1/2
  String.raw`\d+,\d{1,2}(?![\d,])|0,\d+`, // a decimal comma, where it cannot be a thousands mark
  String.raw`${whole}(?:\.\d+)?|\.\d+`,
].join("|");

/** One number in text that has been through `plainNumerals`: a sign and a currency mark in either order, then digits. */
export const numberPattern = String.raw`(?:[-+] ?)?(?:[$€£¥] ?-?)?(?:${magnitude})`;

/** Words that change a number's value, so are no unit: "3 million" is not 3. */
const scaleWords =
  /\b(?:hundred|thousand|million|billion|tenth|half|halve|third|quarter|fourth|fifth|sixth|eighth|squared|cubed|pi|and|or|to|plus|minus|times)(?:th)?s?\b/i;
const unit = String.raw`%|¢|°[CF]?|["′″']|(?: [a-z]|[a-z]{2}|m\b|g\b|l\b)[a-z./ ]{0,30}(?:[²³]|\^[23])?`;
const quantity = new RegExp(String.raw`^(?:[a-z] ?= ?)?(${numberPattern})( ?(?:${unit}))?\.?$`, "i");

/** Rewrites the many spellings of signs and fractions (−, ¾, \frac{3}{4}) in plain ASCII. */
export function plainNumerals(text: string): string {
  return text
    .replace(/[−–﹣]/g, "-")
    .replace(/⁄/g, "/")
    .replace(/[\u00a0\u2009\u202f]/g, " ")
    .replace(/\\([$%])|\{(,)\}/g, "$1$2")
    .replace(
      /(\d?) ?\\[dt]?frac\{(-?)(\d+)\}\{(\d+)\}/g,
      (all, digit: string, sign: string, top: string, bottom: string) =>
        `${digit}${digit || all.startsWith(" ") ? " " : ""}${sign}${top}/${bottom}`,
    )
    .replace(
      /(\d?)([¼-¾⅐-⅞])/g,
      (_, digit: string, glyph: string) => `${digit ? `${digit} ` : ""}${vulgarFractions[glyph] ?? glyph}`,
    );
}

/**
 * The value of a short numeric answer: 0.5, 1/2, 2½, −3, $1,250, 25%, 12 cm, x = 4. A unit or a percent sign is
 * dropped, not converted. Anything else (3:4, 2π, 3x, 3 million, two numbers) is undefined.
 */
export function parseNumber(text: string): number | undefined {
  const plain = plainNumerals(text)
    .replace(/\s+/g, " ")
    .trim()
    .replace(/^\$(.+)\$$|^\\\((.+)\\\)$/, "$1$2")
    .trim();
  const [, number, rest = ""] = quantity.exec(plain) ?? [];
  if (number === undefined || scaleWords.test(rest)) return undefined;
  const digits = number.replace(/^[-+$€£¥ ]+/, "");
  const fraction = /^(?:(\d+) )?(\d+) ?\/ ?(\d+)$/.exec(digits);
  const size = fraction
    ? Number(fraction[1] ?? 0) + Number(fraction[2]) / Number(fraction[3])
    : Number(/^0,|,\d{1,2}$/.test(digits) ? digits.replace(",", ".") : digits.replaceAll(",", ""));
  if (!Number.isFinite(size)) return undefined;
  return number.includes("-") && size !== 0 ? -size : size;
}

/** Equal but for floating-point error. A rounded value is a different one: 0.33 is not 1/3. */
export function sameNumber(a: number, b: number): boolean {
  return Math.abs(a - b) <= 1e-12 * Math.max(Math.abs(a), Math.abs(b));
}
