import { expect, test } from "vitest";
import { pearson, spearman, withinGroups } from "../../src/psychometrics/correlation.js";
import { seededRandom } from "../../src/psychometrics/random.js";
import { expectWithin, normal, rateOf, times } from "./helpers.js";

const x = [12, 15, 15, 20, 22, 22, 22, 31, 35, 40, 41, 47];
const y = [30, 28, 35, 35, 41, 33, 50, 44, 60, 52, 58, 55];
const grades = [
  { x: x.slice(0, 7), y: y.slice(0, 7) },
  { x: x.slice(7), y: y.slice(7) },
];

// Expected values: R 4.5.3. cor.test(); cor(method = "spearman"); cor() of the residuals of lm(~ grade). The last two
// intervals are the documented formulas, worked in R.
test.each([
  { name: "Pearson", found: pearson(x, y), expected: [0.8707220962, 0.5932954456, 0.963269466] },
  { name: "Spearman with ties", found: spearman(x, y), expected: [0.8745801444, 0.5256231484, 0.9716161878] },
  {
    name: "within grade",
    found: withinGroups(grades, "pearson"),
    expected: [0.5526003751, -0.0707165492, 0.8655524163],
  },
])("$name matches R", ({ found, expected }) => {
  expectWithin([found?.r, ...(found?.interval ?? [])], expected, 1e-9);
});

// Expected value: cor() in R 4.5.3 of rank / (n + 1) − 0.5 within each grade.
test("Spearman within grade ranks each grade apart", () => {
  expect(withinGroups(grades, "spearman")?.r).toBeCloseTo(0.5214629953, 9);
});

test("a difference between groups adds nothing, nor does a group of one", () => {
  const moved = [
    grades[0],
    { x: grades[1].x.map((v) => v + 500), y: grades[1].y.map((v) => v - 90) },
    { x: [9], y: [9] },
  ];
  expect(withinGroups(moved, "pearson")).toEqual(withinGroups(grades, "pearson"));
});

test.each([
  { name: "nothing", a: [], b: [] },
  { name: "one pair", a: [1], b: [2] },
  { name: "a constant whose mean rounds", a: [0.1, 0.1, 0.1], b: [1, 2, 4] },
])("there is no correlation of $name", ({ a, b }) => {
  expect([pearson(a, b), spearman(a, b)]).toEqual([undefined, undefined]);
});

test("a few pairs in perfect order prove little", () => {
  expect(pearson([1, 2, 3], [2, 4, 6])).toEqual({ r: 1, interval: [-1, 1], n: 3 });
  // Four ranks agree by luck one time in 24, and are reversed as often.
  expect(spearman([1, 2, 3, 4], [1, 5, 6, 20])?.interval[0]).toBeLessThan(0);
});

test("unequal lengths are refused", () => {
  expect(() => pearson([1, 2], [1])).toThrow("a y for every x");
});

// For bivariate normal data, Spearman's ρ is (6/π) asin(r/2).
test.each([
  { method: "pearson" as const, truth: 0.6 },
  { method: "spearman" as const, truth: (6 / Math.PI) * Math.asin(0.3) },
])("the $method interval within three groups covers the truth about 95% of the time", ({ method, truth }) => {
  const random = seededRandom(8);
  const covered = rateOf(1000, () => {
    const groups = [10, 20, 30].map((n) => {
      const own = times(n, () => normal(random));
      return { x: own.map((v) => v + n), y: own.map((v) => 0.6 * v + 0.8 * normal(random) + n) };
    });
    const [low, high] = withinGroups(groups, method)?.interval ?? [0, 0];
    return low < truth && truth < high;
  });
  expect(Math.abs(covered - 0.95)).toBeLessThan(0.021);
});
