import { expect, test } from "vitest";
import { seedOf } from "../../src/common/hash.js";
import { ablerWithLevel, hang, ribbon, startEndpoint } from "../support/endpoint.js";
import { runnerOn } from "../support/runs.js";

const faults = {
  hangs: hang,
  resets: () => ({ reset: true }),
  "answers 429": () => ({ status: 429 }),
  "answers 429 with Retry-After": () => ({ status: 429, headers: { "retry-after": "0.1" } }),
  "answers 500": () => ({ status: 500, body: "<html>" }),
  "puts an error inside a 200": () => ({ status: 200, body: { error: { code: 502, message: "Upstream" } } }),
  "answers rubbish": () => ({ status: 200, body: "\u0000{]" }),
};
const kinds = Object.values(faults);

test.each([...Object.entries(faults), ["does all of these", (roll) => kinds[roll % kinds.length]()]])(
  "an endpoint that %s on 3 calls in 10 loses no student, and counts none twice",
  async (_, fault) => {
    const tries = new Map();
    let faulty = 0;
    const endpoint = await startEndpoint((call) => {
      const tried = tries.get(call.seed) ?? 0;
      tries.set(call.seed, tried + 1);
      const roll = seedOf(call.seed, tried);
      // The dice follow the student, so that the test does not depend on the order of calls. Three in a row bound its time.
      if (roll % 100 >= 30 || tried >= 3) return ablerWithLevel(call);
      faulty++;
      return fault(Math.floor(roll / 100));
    });
    const { items, run } = await runnerOn(endpoint, { concurrency: 50 }).estimate([ribbon], { review: false });
    expect(items).toMatchObject([{ answered: 100, failed: 0, percentCorrect: 75 }]);
    expect(faulty).toBeGreaterThan(30);
    expect(run.requests).toBeGreaterThanOrEqual(100 + faulty);
    expect(run.tokens.input).toBe(100 * 100);
  },
);
