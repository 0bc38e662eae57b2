import { once } from "node:events";
import { type IncomingMessage, request } from "node:http";
import { expect, test } from "vitest";
import { startPlayground } from "../../src/playground/playground.js";
import { startPage } from "./page-support.js";

/** `fetch` would not send a Host header of our choosing. */
async function statusOf(url: string, headers: Record<string, string> = {}, body?: object): Promise<number | undefined> {
  const sent = request(url, { method: body ? "POST" : "GET", headers }).end(JSON.stringify(body));
  const [response] = (await once(sent, "response")) as [IncomingMessage];
  return response.destroy().statusCode;
}

test.each<[Record<string, string>, number]>([
  [{}, 200],
  [{ host: "localhost:PORT", origin: "http://localhost:PORT" }, 200],
  [{ host: "example.com:PORT" }, 403],
  [{ host: "localhost.example.com:PORT" }, 403],
  [{ origin: "http://example.com" }, 403],
  [{ origin: "http://127.0.0.1:1" }, 403],
  [{ origin: "null" }, 403],
])("the page and the stand-in answer the headers %o with %i", async (template, status) => {
  const { url, slack } = await startPage();
  const ask = (address: string, body?: object) =>
    statusOf(address, JSON.parse(JSON.stringify(template).replaceAll("PORT", new URL(address).port)), body);
  const say = { type: "say", channel: slack.channel, text: "hello", mention: false, files: [] };
  const answers = [ask(url), ask(`${url}events`), ask(`${url}act`, say), ask(`${slack.env.SLACK_API_URL}auth.test`)];
  expect(await Promise.all(answers)).toEqual([status, status, status, status]);
  expect(slack.seenBy(slack.user)).toHaveLength(status === 200 ? 1 : 0);
});

test("only the page's own files and well-formed actions are served", async () => {
  const { url } = await startPage();
  expect(new URL(url).hostname).toBe("127.0.0.1");
  const paths = ["page.css", "..%2Feslint.config.js", "package.json", "files/F404", "act"];
  expect(await Promise.all(paths.map((path) => statusOf(url + path)))).toEqual([200, 404, 404, 404, 404]);
  expect(await statusOf(`${url}act`, {}, { type: "say" })).toBe(400);
});

test("a shared page is served as bytes, never as a page", async () => {
  const { url, slack } = await startPage();
  const { files } = await slack.say({ mention: false, files: [{ name: "report.html", content: "<h1>Report</h1>" }] });
  const response = await fetch(`${url}files/${files[0]?.id}`);
  expect([response.headers.get("content-type"), await response.text()]).toEqual([
    "application/octet-stream",
    "<h1>Report</h1>",
  ]);
});

test("a port that is taken is named, with the mend", async () => {
  const port = Number(new URL((await startPage()).url).port);
  await expect(startPlayground({ port, examples: [] })).rejects.toMatchObject({
    code: "port_in_use",
    message: `Port ${port} is in use. Stop the program that has it, or set PORT to another.`,
  });
});
