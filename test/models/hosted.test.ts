import { describe, expect, test, vi } from "vitest";
import { resolveEndpoint } from "../../src/models/hosted/endpoint.js";
import { HostedModel } from "../../src/models/hosted/hosted-model.js";
import { modelSource } from "../../src/models/open-models.js";
import { startEndpoint } from "../support/endpoint.js";

const request = { prompt: "Hello", temperature: 1, topP: 1, maxTokens: 50, n: 1, seed: 7 };
const options = { signal: new AbortController().signal, onRequest: () => undefined };
const atOnce = { "retry-after": "0" };

async function modelOn(script, apiKey = "sk-secret") {
  const endpoint = await startEndpoint(script);
  const model = new HostedModel(resolveEndpoint(endpoint.url, apiKey || undefined), "m");
  return { endpoint, model, complete: (more) => model.complete({ ...request, ...more }, options) };
}
const failingOnce =
  (fault, calls = 0) =>
  () =>
    calls++ === 0 ? fault : "fine";

test("a request is one user message, with its sampling set outright", async () => {
  const { endpoint, complete } = await modelOn(({ index }) => ({
    text: `reply ${index}`,
    finish: index ? "length" : "stop",
  }));
  endpoint.served = "m-2026";
  expect(await complete({ n: 2 })).toEqual({
    served: "m-2026",
    replies: [
      { text: "reply 0", truncated: false },
      { text: "reply 1", truncated: true },
    ],
    inputTokens: 100,
    outputTokens: 8,
  });
  expect(endpoint.requests).toMatchObject([
    {
      path: "/v1/chat/completions",
      messages: [{ role: "user", content: "Hello" }],
      temperature: 1,
      top_p: 1,
      top_k: -1,
      min_p: 0,
      max_tokens: 50,
      seed: 7,
      n: 2,
      headers: { authorization: "Bearer sk-secret" },
    },
  ]);
});

test("a key meant for OpenAI goes to no other host", async () => {
  vi.stubEnv("OPENAI_API_KEY", "sk-openai");
  const { endpoint, complete } = await modelOn(() => "fine", "");
  await complete();
  vi.unstubAllEnvs();
  expect(JSON.stringify(endpoint.requests)).not.toContain("sk-openai");
});

test("reasoning with no content is an empty reply", async () => {
  const { complete } = await modelOn(() => ({ message: { role: "assistant", content: null, reasoning: "Answer: B" } }));
  expect((await complete()).replies[0].text).toBe("");
});

test.each([
  ["a 429", { status: 429, headers: atOnce }],
  ["a 429 with no hint", { status: 429 }],
  ["a 500", { status: 500, body: "<html>" }],
  ["an error inside a 200", { status: 200, body: { error: { code: 502, message: "Upstream" } } }],
  ["rubbish", { status: 200, body: "not json" }],
  ["no choices", { status: 200, body: { choices: [] } }],
  ["a reset", { reset: true }],
])("%s is tried again", async (_, fault) => {
  const { endpoint, complete } = await modelOn(failingOnce(fault));
  expect((await complete()).replies[0].text).toBe("fine");
  expect(endpoint.requests).toHaveLength(2);
});

test.each([
  [
    { status: 401, body: { error: { message: "Bad key sk-secret" } } },
    'answered 401: "Bad key [key]". Check ITEMPILOT_API_KEY.',
  ],
  [{ status: 200, body: { error: { code: 402, message: "Out of credit" } } }, '"Out of credit". Add credit'],
  [{ status: 429, body: { error: { code: "insufficient_quota", message: "Quota" } } }, "Add credit"],
  [{ status: 404, body: { error: "no such model" } }, "Check ITEMPILOT_MODEL (m)"],
  [{ status: 400, body: { error: { message: "m is not a valid model ID" } } }, "Check ITEMPILOT_MODEL (m)"],
])("%j stops at once, with the provider's reason", async (fault, message) => {
  const { endpoint, complete } = await modelOn(() => fault);
  await expect(complete()).rejects.toMatchObject({ name: "UserError", message: expect.stringContaining(message) });
  expect(endpoint.requests).toHaveLength(1);
});

describe("what an endpoint refuses", () => {
  test.each(["n", "top_k", "seed"])("is left out from then on: %s", async (field) => {
    const { endpoint, complete } = await modelOn((call) => (field in call ? { status: 400 } : "fine"));
    await complete({ n: 3 });
    await complete({ n: 3 });
    expect(field in endpoint.requests.at(-1)).toBe(false);
    expect(endpoint.requests.filter((call) => field in call).length).toBeLessThan(5);
  });

  test("is not guessed from a prompt that is too long", async () => {
    const { endpoint, model, complete } = await modelOn(({ prompt }) =>
      prompt === "long" ? { status: 400, body: { message: "Too long" } } : "fine",
    );
    await expect(complete({ prompt: "long", n: 2 })).rejects.toMatchObject({ kind: "rejected" });
    await complete();
    expect(endpoint.requests.at(-1)).toMatchObject({ seed: 7, top_k: -1 });
    expect(model.maxChoices).toBe(128);
  });
});

test.each([
  [
    "OpenRouter",
    { baseUrl: "https://openrouter.ai/api/v1", maxChoices: 1, always: { provider: { data_collection: "deny" } } },
  ],
  ["https://openrouter.ai/api/v1/chat/completions", { baseUrl: "https://openrouter.ai/api/v1", maxChoices: 1 }],
  ["http://127.0.0.1:8000/v1/", { baseUrl: "http://127.0.0.1:8000/v1", host: "127.0.0.1:8000" }],
])("%s resolves", (address, endpoint) => {
  expect(resolveEndpoint(address)).toMatchObject(endpoint);
});

test.each(["localhost:8000", "https://me:key@example.com/v1", "openruter"])("%s is refused", (address) => {
  expect(() => resolveEndpoint(address)).toThrow("ITEMPILOT_BASE_URL must be");
});

test("with no model set, an endpoint's only one is used, and a choice is left to the user", async () => {
  const open = async (models) =>
    modelSource({ baseUrl: (await startEndpoint(undefined, { models })).url, names: [], directory: "" })(
      () => undefined,
    );
  expect((await open(["only"]))[0].ref.name).toBe("only");
  await expect(open(["one", "two"])).rejects.toThrow("Set ITEMPILOT_MODEL to one, such as: one, two");
});
