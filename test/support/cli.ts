import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

const main = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));

export function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), "itempilot-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  return folder;
}

/** The built command, in a folder and with a store of its own. It inherits no setting, and can reach no model hub. */
export function commandLine(settings = {}) {
  const folder = temporaryFolder();
  const home = join(folder, "home");
  const env = {
    PATH: process.env.PATH,
    HOME: folder,
    ITEMPILOT_HOME: home,
    HF_ENDPOINT: "http://127.0.0.1:9",
    ...settings,
  };

  function start(args, more = {}) {
    const child = spawn(process.execPath, [main, ...args], { cwd: folder, env: { ...env, ...more } });
    const output = { stdout: "", stderr: "" };
    for (const stream of ["stdout", "stderr"])
      child[stream].setEncoding("utf8").on("data", (text) => (output[stream] += text));
    const ended = once(child, "close").then(([status]) => ({ status, ...output }));
    onTestFinished(async () => {
      child.kill("SIGKILL");
      await ended;
    });
    return { child, output, ended };
  }

  /** With --json, `json` is standard output parsed, which must be one document and nothing else. */
  async function run(args, { input = "", env: more = {} } = {}) {
    const { child, ended } = start(args, more);
    child.stdin.on("error", () => undefined).end(input);
    const result = await ended;
    return { ...result, json: args.includes("--json") ? JSON.parse(result.stdout) : undefined };
  }

  /** Writes text, or items as JSON Lines, and returns the file's name. */
  function file(name, content) {
    writeFileSync(
      join(folder, name),
      Array.isArray(content) ? content.map((item) => JSON.stringify(item)).join("\n") : content,
    );
    return name;
  }

  return { folder, home, start, run, file };
}

export const onEndpoint = (endpoint, model = "scripted") => ({
  ITEMPILOT_BASE_URL: endpoint.url,
  ITEMPILOT_MODEL: model,
});
