import { expect, test } from "vitest";
import { parseNumber, sameNumber } from "../../src/items/number.js";

test.each([
  ["0.5", 0.5], [".5", 0.5], ["1/2", 0.5], ["½", 0.5], ["\\frac{1}{2}", 0.5], ["$\\frac{1}{2}$", 0.5], ["0,5", 0.5],
  ["$1,250", 1250], ["1250.00", 1250], ["1,250,000", 1_250_000], ["0,125", 0.125], ["3,25", 3.25],
  ["−2.5", -2.5], ["-$3", -3], ["$-3", -3], ["-2½", -2.5], ["-1 1/2", -1.5], ["2\\frac{1}{4}", 2.25], ["-0", 0],
  ["25%", 25], ["12 cm", 12], ["12cm²", 12], ["7m", 7], ["40 km/h", 40], ["90°", 90], ["x = 4", 4], ["18.", 18],
])("%s is %d", (text, value) => {
  expect(parseNumber(text)).toBe(value);
}); // prettier-ignore

test.each([
  "",
  "B",
  "3:4",
  "2π",
  "2 pi",
  "3x",
  "5²",
  "2^5",
  "3 million",
  "3 fourths",
  "1/0",
  "3 or 4",
  "2 h 15 min",
  "1,2,3",
])("%j is not one number", (text) => {
  expect(parseNumber(text)).toBeUndefined();
});

test("equal values match, and rounded ones do not", () => {
  expect(sameNumber(0.1 + 0.2, 0.3)).toBe(true);
  expect(sameNumber(0, 0)).toBe(true);
  expect(sameNumber(0.33, 1 / 3)).toBe(false);
});
