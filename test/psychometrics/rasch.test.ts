import fc from "fast-check";
import { expect, test } from "vitest";
import { seededRandom } from "../../src/psychometrics/random.js";
import { rasch } from "../../src/psychometrics/rasch.js";
import type { Score } from "../../src/psychometrics/scores.js";
import { expectWithin, fixture, normal, raschAnswers, rows, times } from "./helpers.js";

test.each(["complete", "gaps"] as const)("the %s matrix gives mirt's estimates", (name) => {
  const { matrix, expected } = fixture(name);
  const { items, abilityVariance, logLikelihood, convergence } = rasch(matrix);
  expect(convergence.converged).toBe(true);
  expectWithin(
    items.map((item) => item?.b),
    expected.raschB,
    1e-4,
  );
  expectWithin(
    items.map((item) => item?.se),
    expected.raschSE,
    1e-4,
  );
  expectWithin([abilityVariance, logLikelihood], [expected.abilityVariance, expected.logLik], 1e-4);
});

// Expected values: msq.itemfit(tam.mml(x)) in R's TAM 4.3.25, on 81 nodes from −8 to 8.
test.each([
  {
    name: "complete" as const,
    infit: [
      0.96, 0.99586, 0.96587, 1.01682, 1.03716, 1.00812, 1.02097, 0.98645, 0.98575, 0.97345, 1.00967, 1.01712, 1.00144,
      1.02157, 1.00719,
    ],
    outfit: [
      0.94788, 1.0155, 0.93863, 1.02166, 1.06824, 0.98146, 1.02737, 0.99395, 0.90837, 0.9197, 1.05793, 1.01261, 0.99238,
      0.99872, 0.99818,
    ],
  },
  {
    name: "gaps" as const,
    infit: [
      0.98136, 1.07329, 1.05951, 0.9571, 0.99651, 0.96162, 1.00614, 1.03466, 0.95264, 1.00544, 1.05369, 0.98692, 0.998,
      1.00361, 0.99015, 1.01617, 0.94573, 0.9729, 0.99164, 0.99957,
    ],
    outfit: [
      0.99558, 1.03827, 1.10759, 0.93451, 0.97707, 0.94054, 1.01316, 1.09802, 0.94569, 1.03022, 1.10059, 1.03979,
      1.01236, 0.9984, 1.01852, 1.03769, 0.80493, 0.95514, 0.94707, 1.13456,
    ],
  },
])("the $name matrix gives TAM's infit and outfit", ({ name, infit, outfit }) => {
  const { items } = rasch(fixture(name).matrix);
  expectWithin(
    items.map((item) => item?.infit),
    infit,
    1e-5,
  );
  expectWithin(
    items.map((item) => item?.outfit),
    outfit,
    1e-5,
  );
});

test("items that all or none got right, and students with no answers, change nothing else", () => {
  const { matrix } = fixture("gaps");
  const padded = [...matrix.map((row): Score[] => [1, ...row, 0, null]), times(23, () => null)];
  expect(rasch(padded).items).toEqual([null, ...rasch(matrix).items, null, null]);
});

test("leaving out the standard errors changes nothing else", () => {
  const { matrix } = fixture("gaps");
  expect(rasch(matrix, { withErrors: false }).items).toEqual(
    rasch(matrix).items.map((item) => ({ ...item, se: null })),
  );
});

test("swapping right and wrong mirrors the difficulties", () => {
  const { matrix, expected } = fixture("gaps");
  const { items } = rasch(matrix.map((row) => row.map((score) => (score === null ? null : score === 1 ? 0 : 1))));
  expectWithin(
    items.map((item) => item && -item.b),
    expected.raschB,
    1e-4,
  );
});

test.each([
  { name: "a long test", items: 150, students: 400, sigma: 1, given: () => true },
  { name: "widely spread students", items: 40, students: 600, sigma: 3, given: () => true },
  { name: "students of one ability", items: 30, students: 400, sigma: 0, given: () => true },
  {
    name: "short overlapping booklets",
    items: 60,
    students: 1800,
    sigma: 1,
    given: (student: number, item: number) => (item + 10 * student) % 60 < 20,
  },
])("the true values are recovered for $name", ({ items, students, sigma, given }) => {
  const random = seededRandom(5);
  const truth = times(items, () => normal(random));
  const answers = raschAnswers(
    times(students, () => sigma * normal(random)),
    truth,
    random,
  );
  const fit = rasch(answers.map((row, student) => row.map((score, item) => (given(student, item) ? score : null))));
  expect(fit.convergence.converged).toBe(true);
  expect(Math.abs(Math.sqrt(fit.abilityVariance ?? NaN) - sigma)).toBeLessThan(0.25);
  expectWithin(
    fit.items.map((item, j) => item?.se && (item.b - truth[j]) / item.se),
    times(items, () => 0),
    4,
  );
  expectWithin(
    fit.items.map((item) => item?.infit),
    times(items, () => 1),
    0.25,
  );
});

test("b ± 1.96 standard errors covers the true difficulty 95% of the time", () => {
  const random = seededRandom(6);
  const truth = times(10, (item) => item / 3 - 1.5);
  const covered = times(
    200,
    () =>
      rasch(
        raschAnswers(
          times(200, () => normal(random)),
          truth,
          random,
        ),
      ).items,
  ).flatMap((items) => items.filter((item, j) => item?.se && Math.abs(item.b - truth[j]) < 1.96 * item.se));
  expect(Math.abs(covered.length / 2000 - 0.95)).toBeLessThan(0.02);
});

test("an item answered at random misfits", () => {
  const random = seededRandom(7);
  const [noise] = rasch(fixture("complete").matrix.map((row): Score[] => [random() < 0.5 ? 1 : 0, ...row])).items;
  expect(noise?.infit).toBeGreaterThan(1.25);
});

test.each([
  { name: "no students", matrix: [] },
  { name: "one student", matrix: rows("101") },
  { name: "one item that varies", matrix: rows("11", "01", "11") },
  { name: "one item each", matrix: rows("1.", "0.", ".1", ".0") },
])("nothing is estimated from $name", ({ matrix }) => {
  const fit = rasch(matrix);
  expect(fit.items.filter(Boolean)).toEqual([]);
  expect(fit).toMatchObject({ abilityVariance: null, convergence: { converged: false } });
});

test.each([
  { name: "all or nothing", matrix: rows("111", "000", "111", "000") },
  { name: "a perfect ladder", matrix: rows("0000", "1000", "1100", "1110", "1111") },
])("$name has no finite maximum, and the report says so", ({ matrix }) => {
  const { convergence, items } = rasch(matrix);
  expect(convergence.converged).toBe(false);
  expect(items.map((item) => item?.se)).toEqual(items.map(() => null));
});

test("ragged rows are refused", () => {
  expect(() => rasch(rows("101", "10"))).toThrow("Row 2");
});

test("any small matrix gives finite figures", () => {
  const score = fc.constantFrom<Score>(0, 1, null);
  const matrices = fc
    .integer({ min: 1, max: 6 })
    .chain((n) => fc.array(fc.array(score, { minLength: n, maxLength: n }), { maxLength: 12 }));
  fc.assert(
    fc.property(matrices, (matrix) => {
      const { items, abilityVariance, logLikelihood } = rasch(matrix);
      const figures = [abilityVariance, logLikelihood, ...items.flatMap((item) => Object.values(item ?? {}))];
      return figures.every((figure) => figure === null || Number.isFinite(figure));
    }),
    { seed: 1, numRuns: 300 },
  );
});
