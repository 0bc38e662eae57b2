import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { readWishes } from "../../src/agent/read-wishes.js";
import { byRules } from "../../src/agent/rules.js";
import { mergeWishes } from "../../src/agent/wishes.js";
import { resources } from "../support/runs.js";

const cases = readFileSync(new URL("fixtures/requests.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

const read = (request, when = "after a card", awaiting = []) =>
  byRules(
    request,
    { items: { count: 1, numeric: 0, withPassage: 0 }, fresh: when === "new item", awaiting },
    resources.library,
  );

test.each(cases.filter(({ plain }) => plain))("the rules read $request", ({ request, when, expected }) => {
  const { intent } = read(request, when);
  expect(intent).toMatchObject(expected);
  expect(intent.wishes ?? {}).toEqual(expected.wishes ?? {});
});

test.each(cases.filter(({ plain }) => !plain))("the rules leave $request to the agent", ({ request, when }) => {
  expect(read(request, when).sure).toBe(false);
});

test.each([
  ["yes", ["yes"], { kind: "confirm" }],
  ["yes", [], { kind: "unclear" }],
  ["no", ["yes"], { kind: "stop" }],
  ["b", ["key"], { kind: "set-key", key: "b" }],
  ["12", ["key"], { kind: "set-key", key: "12" }],
  ["4", ["grade"], { kind: "estimate", wishes: { grade: 4 } }],
  ["4", ["grade", "key"], { kind: "unclear" }],
])("%j, when the bot asked for %j, is %j", (request, awaiting, intent) => {
  expect(read(request, "after a card", awaiting).intent).toEqual(intent);
});

test.each([
  "don't accept it yet",
  "should we drop it?",
  "the answer is a bit long",
  "is the answer B?",
  "what if the key is C?",
  "don't stop",
  "don't make it easier",
])("%j changes nothing", (request) => {
  expect(["review", "set-key", "stop", "revise"]).not.toContain(read(request).intent.kind);
});

test("an unknown prompt is passed on, so that it is refused and not ignored", () => {
  expect(readWishes("use the socratic prompt", resources.library)).toEqual({ prompt: "socratic" });
});

test.each([
  [{ strategy: "direct", grade: 4 }, { students: 300 }, { grade: 4, students: 300 }],
  [{ prompt: "teacher", students: 40 }, { strategy: "direct" }, { students: 40, strategy: "direct" }],
  [{ everyName: true }, { names: false }, { names: false }],
  [{ mix: [1, 1, 1, 1] }, { scale: "marks", grade: undefined }, { scale: "marks" }],
])("%j then %j is %j", (earlier, later, merged) => {
  expect(mergeWishes(earlier, later)).toEqual(merged);
});

test.each([
  ["the field test gave 48%", 48],
  ["Field-tested at 48.5 percent.", 48.5],
  ["p-value was .48", 48],
  ["p value: 0,29", 29],
  ["real students scored 48 in grade 4", 48],
  ["in the 2024 pilot, item 12 got 7%", 7],
  ["the field test gave 148%", 148],
  ["the field test gave 1", undefined],
  ["the field test gave 24/50", undefined],
  ["the field test gave 48%, not 52%", undefined],
])("%s is a field result of %s", (request, percent) => {
  const { intent } = read(request);
  expect([intent.kind, intent.percent]).toEqual(["field-result", percent]);
});

test.each(["would a field test give 48%?", "we want 60% in the field test", "if the pilot gives 30%, drop it"])(
  "%s records no field result",
  (request) => expect(read(request).intent.kind).not.toBe("field-result"),
);

test("dropping an item deletes nothing", () => {
  expect(
    ["delete this thread", "delete item 3", "drop it"].map((words) => read(words).intent.kind === "delete"),
  ).toEqual([true, false, false]);
});
