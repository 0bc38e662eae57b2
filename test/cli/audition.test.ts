import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { commandLine, onEndpoint } from "../support/cli.js";
import { ribbon, startEndpoint } from "../support/endpoint.js";

const items = Array.from({ length: 20 }, (_, id) => ({ ...ribbon, id: `q${id}`, stem: `Item <${id}>` }));
const ownPrompt = "---\nscale: one-to-five\n---\n{{item}}\nYou are at level {{level}}, {{student}}.";

/** Only "small", with the team's prompt, plays a weak student; it also misses one item in four at every level. */
function script({ model, prompt }) {
  const level = /You are at level (\w+)/.exec(prompt)?.[1];
  const wrong = level === "beginner" || (level !== undefined && Number(/<(\d+)>/.exec(prompt)[1]) % 4 === 0);
  return `Answer: ${model === "small" && wrong ? "A" : "B"}`;
}

test("the settings that audition prints, pasted as they stand, make estimate run the choice", async () => {
  const endpoint = await startEndpoint(script);
  const { run, file, folder, home } = commandLine({ ITEMPILOT_BASE_URL: endpoint.url });
  const env = onEndpoint(endpoint, "big,small");
  const flags = [
    "--prompts",
    `teacher,${file("our prompt.v2.md", ownPrompt)}`,
    "--scale",
    "three-levels",
    "--mix",
    "1,2,1",
  ];
  const command = ["audition", file("items.jsonl", items), ...flags, "--students", "4", "--no-names"];

  const { status, stdout } = await run(command, { env });
  expect(status).toBe(0);
  expect(stdout).toMatch(/^Choose small with our prompt.v2.md/);

  const printed = (pattern) => pattern.exec(stdout)[0];
  writeFileSync(join(folder, ".env"), printed(/export .*/));
  execFileSync("sh", ["-c", printed(/mkdir .*/)]);
  writeFileSync(join(home, "config.json"), printed(/^ {2}\{$[^]*^ {2}\}$/m));
  const rest = printed(/(?<=itempilot estimate FILE ).*/).split(" ");
  const estimate = async (...more) =>
    (await run(["estimate", "items.jsonl", ...rest, "--no-review", "--json", ...more])).json.run;

  // No request is sent, so these are the very calls that were auditioned.
  expect(await estimate()).toMatchObject({
    models: ["small"],
    prompt: { name: "our prompt" },
    scale: "three-levels",
    mix: [25, 50, 25].map((percent) => ({ percent })),
    requests: 0,
  });
  const { mix } = await estimate("--strategy", "ensemble");
  expect(mix.map(({ model }) => model)).toEqual(["small", "small", "big"]);

  const { json } = await run([...command, "--json"], { env });
  expect(json).toMatchObject({
    verdict: "confirmed",
    requests: 0,
    settings: { env: { ITEMPILOT_MODEL: "small,big" } },
  });
});
