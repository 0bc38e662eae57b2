import type { FilesCompleteUploadExternalResponse, WebClient } from "@slack/web-api";
import { expect, test } from "vitest";
import type { Draft } from "../../src/playground/composer.js";
import { answerTo, startSlack } from "./support.js";

const png = Buffer.from("89504e470d0a1a0a00ff", "hex");

/** Shares a file as a user would, and reads it back as the bot would find it in a message. */
async function share(file: Partial<NonNullable<Draft["files"]>[number]>, scopes?: string[]) {
  const { slack, client } = await startSlack({ scopes });
  const { channel, ts } = await slack.say({ mention: false, files: [{ name: "ä #1.png", content: png, ...file }] });
  const { messages } = await client.conversations.replies({ channel, ts });
  const headers = { authorization: `Bearer ${slack.env.SLACK_BOT_TOKEN}` };
  return { slack, client, headers, file: messages?.[0]?.files?.[0] ?? {} };
}

async function upload(client: WebClient, args: object = {}): Promise<string> {
  const result = await client.filesUploadV2({ file: png, filename: "chart.png", alt_txt: "A chart", ...args });
  return (result.files[0] as FilesCompleteUploadExternalResponse).files?.[0]?.id ?? "";
}

test("both private URLs give the bytes to the bot's token", async () => {
  const { file, headers } = await share({});
  for (const url of [file.url_private, file.url_private_download]) {
    expect(Buffer.from(await (await fetch(String(url), { headers })).arrayBuffer())).toEqual(png);
  }
});

test.each([
  { name: "the token", withToken: false, scopes: undefined },
  { name: "files:read", withToken: true, scopes: ["channels:history"] },
])("a download without $name ends on a login page with status 200", async ({ withToken, scopes }) => {
  const { file, headers } = await share({}, scopes);
  const response = await fetch(String(file.url_private_download), withToken ? { headers } : {});
  expect(response).toMatchObject({ status: 200, redirected: true });
  expect(await response.text()).toMatch(/^<!DOCTYPE html>/);
});

test("a stub has no name or URL until files.info is asked", async () => {
  const { client, file } = await share({ stub: true });
  expect(file).toEqual({ id: file.id, mode: "file_access", file_access: "check_file_info" });
  expect((await client.files.info({ file: String(file.id) })).file).toMatchObject({
    name: "ä #1.png",
    url_private: expect.stringContaining(String(file.id)),
  });
});

test("a deleted file is a tombstone", async () => {
  const { client, file } = await share({ mode: "tombstone" });
  expect(file).toEqual({ id: file.id, mode: "tombstone" });
  expect(await answerTo(client.files.info({ file: String(file.id) }))).toMatchObject({ error: "file_deleted" });
});

test("a snippet's preview is cut short", async () => {
  const { file } = await share({ mode: "snippet", content: "x".repeat(500) });
  expect(file).toMatchObject({ size: 500, mimetype: "text/plain", preview: "x".repeat(200) });
});

test("an external file has a URL on another host", async () => {
  const { slack, file } = await share({ mode: "external" });
  expect(file.is_external).toBe(true);
  expect(new URL(String(file.url_private)).host).not.toBe(new URL(slack.env.SLACK_API_URL).host);
});

test("an upload stays private unless it names a channel", async () => {
  const { slack, client } = await startSlack();
  const { channel, ts } = await slack.say({ text: "hello", mention: false });
  expect(slack.file(await upload(client))).toMatchObject({ name: "chart.png", bytes: png, altText: "A chart" });
  const id = await upload(client, { channel_id: channel, thread_ts: ts, initial_comment: "Here" });
  expect(slack.messages(channel)).toMatchObject([{ threadTs: ts, text: "Here", files: [{ id }] }]);
});

test("sharing needs membership, and completing needs the bytes", async () => {
  const { slack, client } = await startSlack();
  const outside = upload(client, { channel_id: slack.addChannel({ member: false }) });
  expect(await answerTo(outside)).toMatchObject({ error: "not_in_channel" });

  const { file_id: id = "", upload_url = "" } = await client.files.getUploadURLExternal({ filename: "a", length: 3 });
  expect((await fetch(upload_url, { method: "POST", body: "ab" })).status).toBe(400);
  const completed = client.files.completeUploadExternal({ files: [{ id }] });
  expect(await answerTo(completed)).toMatchObject({ error: "file_not_found" });
});

test.each([
  { name: "once by default", race: undefined, file: png, accepted: [false, true, true] },
  { name: "never", race: { refusals: 0 }, file: png, accepted: [true, true, true] },
  { name: "always", race: { refusals: Infinity }, file: png, accepted: [false, false, false] },
  { name: "always if it is no image", race: undefined, file: Buffer.from("a,b"), accepted: [false, false, false] },
])("an image block refuses a fresh upload $name", async ({ race, file, accepted }) => {
  const { slack, client } = await startSlack();
  if (race) slack.uploadRace = race;
  const blocks = [{ type: "image", alt_text: "A chart", slack_file: { id: await upload(client, { file }) } }];
  for (const ok of accepted) {
    const answer = await answerTo(client.chat.postMessage({ channel: slack.channel, text: "chart", blocks }));
    expect(answer).toMatchObject(ok ? { ok } : { error: "invalid_blocks" });
  }
});
