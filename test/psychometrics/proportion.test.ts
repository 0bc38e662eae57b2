import { expect, test } from "vitest";
import { stratifiedRate, wilson } from "../../src/psychometrics/proportion.js";
import { seededRandom } from "../../src/psychometrics/random.js";
import { expectWithin, rateOf, times } from "./helpers.js";

// Expected values: prop.test(correct = FALSE) in R 4.5.3.
test.each([
  { correct: 54, n: 100, expected: [0.4426486032, 0.6343919169] },
  { correct: 0, n: 20, expected: [0, 0.1611251581] },
  { correct: 20, n: 20, expected: [0.8388748419, 1] },
  { correct: 1, n: 3, expected: [0.06149194472, 0.7923403992] },
])("Wilson's interval for $correct of $n", ({ correct, n, expected }) => {
  expectWithin(wilson(correct / n, n), expected, 1e-9);
});

test("no answers say nothing", () => {
  expect(wilson(0, 0)).toEqual([0, 1]);
  expect(stratifiedRate([])).toBeUndefined();
  expect(stratifiedRate([{ weight: 1, correct: 0, answered: 0 }])).toBeUndefined();
});

// Expected values: worked from the formulas. Strata are [weight, correct, answered].
test.each([
  { name: "in proportion to the weights", strata: [[1, 5, 25], [3, 60, 75]], rate: 0.65, n: 100 },
  { name: "out of proportion", strata: [[1, 2, 10], [1, 32, 40]], rate: 0.5, n: 32 },
  { name: "missing from one stratum", strata: [[1, 0, 0], [3, 6, 10]], rate: 0.6, n: 10 },
])("answers $name count as $n", ({ strata, rate, n }) => {
  const result = stratifiedRate(strata.map(([weight, correct, answered]) => ({ weight, correct, answered })));
  expectWithin([result?.rate, ...(result?.interval ?? [])], [rate, ...wilson(rate, n)], 1e-12);
}); // prettier-ignore

test("the stratified interval covers the true rate at least 95% of the time", () => {
  const random = seededRandom(2);
  const levels = [[0.25, 0.3, 10], [0.35, 0.5, 35], [0.4, 0.8, 55]]; // prettier-ignore
  const covered = rateOf(1000, () => {
    const strata = levels.map(([weight, p, answered]) => {
      return { weight, answered, correct: times(answered, () => random() < p).filter(Boolean).length };
    });
    const [low, high] = stratifiedRate(strata)?.interval ?? [0, 0];
    return low < 0.57 && 0.57 < high;
  });
  expect(covered).toBeGreaterThan(0.95);
});
