import { expect, test } from "vitest";
import { itemRest, restScores } from "../../src/psychometrics/item-rest.js";
import { expectWithin, fixture, rows } from "./helpers.js";

test("item-rest correlations match R", () => {
  const { matrix, expected } = fixture("complete");
  expectWithin(
    itemRest(matrix).map((item) => item?.r),
    expected.itemRest,
    1e-5,
  );
});

test("the rest score is a share of the other items given, so a short booklet is not a weak student", () => {
  expect(restScores(rows("1110", "01..", "1...", ".110"))(0)).toEqual([2 / 3, 1, null, null]);
});

test("an item that everyone got right has no correlation", () => {
  expect(itemRest(rows("111", "100", "110"))[0]).toBeUndefined();
});
