import { expect, test } from "vitest";
import { permutationGaps, type LabelledAnswer } from "../../src/psychometrics/name-gaps.js";
import { seededRandom } from "../../src/psychometrics/random.js";
import { expectWithin, rateOf, times } from "./helpers.js";

/** Classes of 100 in four levels, with labels dealt in turn and rotated across items. Label 0 loses `gap`. */
function classes(items: number, labels: number, gap: number, random: () => number): LabelledAnswer[] {
  return times(items * 100, (answer) => {
    const [item, seat] = [Math.floor(answer / 100), answer % 100];
    const level = [25, 60, 85, 100].findIndex((end) => seat < end);
    const label = (seat + item) % labels;
    const chance = [0.35, 0.5, 0.7, 0.85][level] - (label === 0 ? gap : 0);
    return { stratum: `${item}/${level}`, label: String(label), correct: random() < chance };
  });
}

function answers(stratum: string, label: string, right: number, wrong: number): LabelledAnswer[] {
  return times(right + wrong, (i) => ({ stratum, label, correct: i < right }));
}

// Expected values: worked from the definition. The strata's rates are 1/2 and 3/4.
test("a gap is the mean of (correct − the stratum's rate), in order of first appearance", () => {
  const gaps = permutationGaps(
    [
      answers("low", "b", 2, 1),
      answers("low", "a", 0, 1),
      answers("high", "a", 2, 1),
      answers("high", "b", 1, 0),
    ].flat(),
    1,
  );
  expect(gaps).toMatchObject([
    { label: "b", n: 4, gap: 0.1875 },
    { label: "a", n: 4, gap: -0.1875 },
  ]);
});

// Expected value: with 20 of 40 right, the hypergeometric P(|X − 10| > 3) is 0.026 and P(|X − 10| > 2) is 0.113.
test.each([
  { right: 13, beyondChance: false },
  { right: 14, beyondChance: true },
])("two labels of 20 get Fisher's exact band: $right right", ({ right, beyondChance }) => {
  const [first] = permutationGaps(
    [...answers("s", "a", right, 20 - right), ...answers("s", "b", 20 - right, right)],
    1,
  );
  expectWithin(first.chance, [-3 / 20, 3 / 20], 1e-9);
  expect(first.beyondChance).toBe(beyondChance);
});

test.each([
  { name: "a label that only sat in the weak level", given: [answers("low", "a", 5, 45), answers("high", "b", 45, 5)] },
  { name: "everyone right", given: [answers("s", "a", 9, 0), answers("s", "b", 9, 0)] },
  { name: "a single answer", given: [answers("s", "a", 1, 0)] },
])("there is no gap for $name", ({ given }) => {
  for (const gap of permutationGaps(given.flat(), 1))
    expect(gap).toMatchObject({ gap: 0, chance: [0, 0], beyondChance: false });
});

test("no answers give no gaps, and a seed gives one result", () => {
  expect(permutationGaps([], 1)).toEqual([]);
  const given = classes(3, 8, 0, seededRandom(1));
  expect(permutationGaps(given, 7)).toEqual(permutationGaps(given, 7));
});

// The bounds are 5% ± 3 standard errors. With two answers a name, no result is rare enough to pass the band.
test.each([
  { items: 1, labels: 8, trials: 1000, low: 0.029, high: 0.071 },
  { items: 5, labels: 48, trials: 400, low: 0.017, high: 0.083 },
  { items: 1, labels: 48, trials: 200, low: 0, high: 0.05 },
])("false alarms with $labels labels on $items items", ({ items, labels, trials, low, high }) => {
  const random = seededRandom(3);
  const alarms = rateOf(trials, (seed) =>
    permutationGaps(classes(items, labels, 0, random), seed).some((gap) => gap.beyondChance),
  );
  expect(alarms).toBeGreaterThanOrEqual(low);
  expect(alarms).toBeLessThanOrEqual(high);
});

test.each([
  { items: 10, labels: 8, gap: 0.2 },
  { items: 40, labels: 48, gap: 0.3 },
])("a planted gap of $gap is found among $labels labels on $items items", ({ items, labels, gap }) => {
  const random = seededRandom(4);
  expect(
    rateOf(30, (seed) => permutationGaps(classes(items, labels, gap, random), seed)[0].beyondChance),
  ).toBeGreaterThan(0.85);
});
