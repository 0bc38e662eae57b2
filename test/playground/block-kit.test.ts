import { expect, test } from "vitest";
import { answerTo, plain, section, startSlack, words } from "./support.js";

const x = (length: number): string => "x".repeat(length);
const times = <T>(length: number, value: T): T[] => Array.from({ length }, () => value);
const button = (fields: object = {}) => ({ type: "button", text: plain("Go"), ...fields });
const actions = (...elements: object[]) => ({ type: "actions", elements });
const image = (fields: object) => ({ type: "image", alt_text: "chart", ...fields });
const cell = (text: string) => ({ type: "raw_text", text });
const table = (rows: object[][]) => ({ type: "table", rows });
const input = (element: object) => ({ type: "input", label: plain("Grade"), element });
const option = (text: string, value = "4") => ({ text: plain(text), value });
const options = (length: number) => Array.from({ length }, (_, index) => option("Grade", String(index)));
const select = (fields: object) => input({ type: "static_select", options: [option("Four")], ...fields });
const image_url = "https://example.com/chart.png";

async function post(blocks: object[]): Promise<unknown> {
  const { slack, client } = await startSlack();
  return answerTo(client.apiCall("chat.postMessage", { channel: slack.channel, text: "fallback", blocks }));
}

function refusalAt(path: string): object {
  const messages = [expect.stringContaining(`[json-pointer:/blocks${path}]`)];
  return { error: "invalid_blocks", response_metadata: { messages } };
}

// Limits: the comments of @slack/types 3.4, and Slack's reference for the table block.
test.each<[string, number, (n: number) => object[]]>([
  ["", 50, (n) => times(n, { type: "divider" })],
  ["/0/block_id", 255, (n) => [{ type: "divider", block_id: x(n) }]],
  ["/0/text/text", 3000, (n) => [section(x(n))]],
  ["/0/text/text", 150, (n) => [{ type: "header", text: plain(x(n)) }]],
  ["/0/fields", 10, (n) => [{ type: "section", fields: times(n, plain("a")) }]],
  ["/0/fields/0/text", 2000, (n) => [{ type: "section", fields: [plain(x(n))] }]],
  ["/0/elements", 10, (n) => [{ type: "context", elements: times(n, plain("a")) }]],
  ["/0/elements", 25, (n) => [actions(...times(n, button()))]],
  ["/0/elements/0/text/text", 75, (n) => [actions(button({ text: plain(x(n)) }))]],
  ["/0/elements/0/value", 2000, (n) => [actions(button({ value: x(n) }))]],
  ["/0/elements/0/action_id", 255, (n) => [actions(button({ action_id: x(n) }))]],
  ["/0/alt_text", 2000, (n) => [image({ image_url, alt_text: x(n) })]],
  ["/0/element/options/0/text/text", 75, (n) => [select({ options: [option(x(n))] })]],
  ["/0/element/initial_value", 3000, (n) => [input({ type: "plain_text_input", initial_value: x(n) })]],
  ["/0/element/max_length", 3000, (n) => [input({ type: "plain_text_input", max_length: n })]],
  ["/0/element/options", 10, (n) => [input({ type: "checkboxes", options: options(n) })]],
  ["/0/element/options", 10, (n) => [input({ type: "radio_buttons", options: options(n) })]],
  ["/0/rows", 100, (n) => [table(times(n, [cell("a")]))]],
  ["/0/rows/0", 20, (n) => [table([times(n, cell("a"))])]],
  ["/0/rows", 10_000, (n) => [table([[cell(x(n - 1)), { type: "rich_text", elements: [words("a")] }]])]],
  ["", 1, (n) => times(n, table([[cell("a")]]))],
])("blocks%s stops at %i", async (path, limit, blocks) => {
  expect(await post(blocks(limit))).toMatchObject({ ok: true });
  expect(await post(blocks(limit + 1))).toMatchObject(refusalAt(path));
});

test.each<[string, string, object[]]>([
  ["an unknown type", "/0/type", [{ type: "chart" }]],
  ["an unknown field", "/0/text", [{ type: "section", text: { type: "mrkdwn", text: "a", emoji: false } }]],
  ["empty text", "/0/text/text", [section("")]],
  ["empty rich text", "/0/elements/0/elements/0/text", [{ type: "rich_text", elements: [words("")] }]],
  ["an empty cell", "/0/rows/0/0/text", [table([[cell("")]])]],
  ["an empty section", "/0", [{ type: "section" }]],
  ["actions without elements", "/0/elements", [actions()]],
  ["a repeated block_id", "/1/block_id", times(2, { type: "divider", block_id: "a" })],
  ["a repeated action_id", "/0/elements/1/action_id", [actions(...times(2, button({ action_id: "a" })))]],
  ["an image without a source", "/0", [image({})]],
  ["a file with both id and url", "/0/slack_file", [image({ slack_file: { id: "F12345678", url: image_url } })]],
  ["a malformed file id", "/0/slack_file/id", [image({ slack_file: { id: "F1" } })]],
  ["an unknown file", "/0/slack_file", [image({ slack_file: { id: "F12345678" } })]],
  ["a file input outside a modal", "", [input({ type: "file_input" })]],
  [
    "a ticked box that is not offered",
    "/0/element/initial_options",
    [input({ type: "checkboxes", options: options(2), initial_options: [option("4th")] })],
  ],
  ["an initial option not on the menu", "/0/element/initial_option", [select({ initial_option: option("4th") })]],
])("%s is refused", async (_, path, blocks) => {
  expect(await post(blocks)).toMatchObject(refusalAt(path));
});
