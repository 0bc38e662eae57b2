import { expect, test } from "vitest";
import { mantelHaenszel } from "../../src/psychometrics/mantel-haenszel.js";
import { seededRandom } from "../../src/psychometrics/random.js";
import { expectWithin, fixture, normal, raschAnswers, rows, times } from "./helpers.js";

const { matrix, groups, expected } = fixture("complete");

test("delta and χ² match R, and only the planted item is not class A", () => {
  const dif = mantelHaenszel(matrix, groups);
  expectWithin(
    dif.map((item) => item?.delta),
    expected.mantelHaenszelDelta,
    1e-5,
  );
  expectWithin(
    dif.map((item) => item?.chiSquare),
    expected.mantelHaenszelChiSquare,
    1e-5,
  );
  expect(dif.map((item) => item?.class).join("")).toBe("AAACAAAAAAAAAAA");
  // From the confidence interval of mantelhaen.test() in R 4.5.3.
  expectWithin([dif[0]?.se, dif[3]?.se], [0.5005222037, 0.5267947739], 1e-9);
});

/** One stratum: every student has exactly one of two items right. */
function firstItem([a, b, c, d]: number[]): ReturnType<typeof mantelHaenszel>[number] {
  const patterns = [a, b, c, d].flatMap((n, cell) => times(n, () => (cell % 2 ? "01" : "10")));
  return mantelHaenszel(
    rows(...patterns),
    patterns.map((_, student) => (student < a + b ? "reference" : "focal")),
  )[0];
}

// Expected values: for one table, delta is −2.35 ln(ad/bc), with standard error 2.35 √(1/a + 1/b + 1/c + 1/d).
test.each([
  { name: "significant but under 1", cells: [580, 420, 500, 500], delta: -0.759, ets: "A" },
  { name: "large but not significant", cells: [7, 3, 4, 6], delta: -2.944, ets: "A" },
  { name: "significantly over 1 but under 1.5", cells: [6400, 3600, 5000, 5000], delta: -1.352, ets: "B" },
  { name: "over 1.5 but not significantly over 1", cells: [68, 32, 50, 50], delta: -1.771, ets: "B" },
  { name: "over 1.5 and significantly over 1", cells: [340, 160, 250, 250], delta: -1.771, ets: "C" },
  { name: "the same in the focal group's favour", cells: [250, 250, 340, 160], delta: 1.771, ets: "C" },
  { name: "infinite", cells: [20, 20, 0, 40], delta: -Infinity, ets: "B" },
])("a delta that is $name is class $ets", ({ cells, delta, ets }) => {
  expect(firstItem(cells)).toMatchObject({ delta: expect.closeTo(delta, 2), class: ets });
});

test("there is no result when nobody differs, or one group is empty", () => {
  expect([firstItem([5, 0, 5, 0]), firstItem([5, 5, 0, 0])]).toEqual([undefined, undefined]);
});

test("students in neither group are left out", () => {
  expect(mantelHaenszel([...matrix, ...matrix], [...groups, ...groups.map(() => null)])).toEqual(
    mantelHaenszel(matrix, groups),
  );
});

test("a weaker focal group, more often given a short booklet, shows no DIF beyond chance", () => {
  const random = seededRandom(9);
  const members = times(800, (student) => (student % 2 ? ("focal" as const) : ("reference" as const)));
  const classes = times(40, () => {
    const abilities = members.map((group) => normal(random) - (group === "focal" ? 1 : 0));
    const answers = raschAnswers(
      abilities,
      times(20, (item) => item / 10 - 1.5),
      random,
    ).map((row, student) => {
      const short = random() < (members[student] === "focal" ? 0.7 : 0.2);
      return row.map((score, item) => (short && item >= 12 ? null : score));
    });
    return mantelHaenszel(answers, members).map((item) => item?.class);
  }).flat();
  expect(classes.filter((found) => found !== "A").length / classes.length).toBeLessThan(0.05);
  expect(classes.filter((found) => found === "C").length / classes.length).toBeLessThan(0.01);
});
