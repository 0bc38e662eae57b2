import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { commandLine, onEndpoint } from "../support/cli.js";
import { levelIn, ribbon, startEndpoint } from "../support/endpoint.js";

test("evaluate adds accuracy to estimate's fields, and four plots to the folder and the page", async () => {
  // A stem lists the levels that get it right, and the levels are 25, 35, 25 and 15% of the class.
  const endpoint = await startEndpoint(
    ({ prompt }) => `Answer: ${/\[\d+\]/.exec(prompt)[0].includes(levelIn(prompt)) ? "B" : "A"}`,
  );
  const { run, file, folder } = commandLine(onEndpoint(endpoint));
  const items = ["123", "23", "3", "013", "03", "3"].map((levels, id) => ({
    ...ribbon,
    id: `q${id}`,
    stem: `Item ${id} [${levels}]`,
    observedPercent: [85, 50, 25][id % 3],
  }));
  const flags = ["--students", "20", "--no-names", "--no-review", "--json", "--out", "out"];
  const { status, json } = await run(["evaluate", file("items.jsonl", items), ...flags]);

  expect(status).toBe(0);
  expect(json.items.map(({ percentCorrect }) => percentCorrect)).toEqual([75, 40, 15, 75, 40, 15]);
  // The real mean is 53⅓, and leaving an item out stretches its distance from that by 6/5.
  expect(json.accuracy).toMatchObject({
    items: 6,
    pearson: expect.closeTo(1),
    spearman: expect.closeTo(1),
    raw: { mae: 10 },
    baseline: { mae: expect.closeTo(76 / 3) },
    calibrated: null,
  });
  const read = (name) => readFileSync(join(folder, "out", name));
  expect(JSON.parse(read("results.json")).accuracy).toEqual(json.accuracy);
  const page = read("report.html").toString();
  expect(page).toContain("Compared with observed percents");
  for (const name of [
    "accuracy-by-level",
    "accuracy-by-level-and-difficulty",
    "predicted-against-observed",
    "clusters-against-bands",
  ]) {
    expect(page.includes(read(`${name}.png`).toString("base64")), name).toBe(true);
  }
});

test("evaluate refuses a file with no observed result before any model call", async () => {
  const endpoint = await startEndpoint();
  const { run, file } = commandLine(onEndpoint(endpoint));
  const { status, json } = await run(["evaluate", file("items.jsonl", [ribbon]), "--json"]);
  expect(status).toBe(2);
  expect(json.problems[0].message).toContain("No item has an observed result");
  expect(endpoint.requests).toEqual([]);
});
