import type { AddressInfo } from "node:net";
import { App, LogLevel } from "@slack/bolt";
import { type Logger, WebAPIPlatformError, WebClient } from "@slack/web-api";
import { onTestFinished } from "vitest";
import { SlackStandIn } from "../../src/playground/stand-in.js";

export type Receiver = "socket" | "http";

const ignore = (): void => {};
const logger: Logger = {
  debug: ignore,
  info: ignore,
  warn: ignore,
  error: ignore,
  setLevel: ignore,
  setName: ignore,
  getLevel: () => LogLevel.ERROR,
};

export async function startSlack(
  options?: Parameters<typeof SlackStandIn.start>[0],
): Promise<{ slack: SlackStandIn; client: WebClient }> {
  const slack = await SlackStandIn.start(options);
  onTestFinished(() => slack.stop());
  return { slack, client: clientFor(slack, slack.env.SLACK_BOT_TOKEN) };
}

export function clientFor(slack: SlackStandIn, token: string | undefined, retries = 0): WebClient {
  const retryConfig = { retries, minTimeout: 1 };
  return new WebClient(token, { slackApiUrl: slack.env.SLACK_API_URL, retryConfig, logger });
}

/** A running Bolt app with no listeners, which also hears its own messages. */
export async function startBolt(slack: SlackStandIn, receiver: Receiver, signingSecret?: string): Promise<App> {
  const app = new App({
    token: slack.env.SLACK_BOT_TOKEN,
    appToken: slack.env.SLACK_APP_TOKEN,
    signingSecret: signingSecret ?? slack.env.SLACK_SIGNING_SECRET,
    socketMode: receiver === "socket",
    clientOptions: { slackApiUrl: slack.env.SLACK_API_URL, retryConfig: { retries: 0 } },
    deferInitialization: true,
    ignoreSelf: false,
    logger,
  });
  await app.init();
  const server = await app.start({ port: 0, host: "127.0.0.1" });
  onTestFinished(() => app.stop().then(ignore));
  if (receiver === "socket") await slack.connected();
  else slack.deliverTo(`http://127.0.0.1:${(server.address() as AddressInfo).port}/slack/events`);
  return app;
}

/** Gives the values put in, in order, waiting for each. */
export function mailbox<T>(): { put: (value: T) => void; next: () => Promise<T> } {
  let put: (value: T) => void = ignore;
  const stream = new ReadableStream<T>({ start: (controller) => void (put = (value) => controller.enqueue(value)) });
  const reader = stream.getReader();
  return { put, next: async () => (await reader.read()).value as T };
}

/** Slack's answer to a call, whether it succeeded or was refused. */
export function answerTo<T>(call: Promise<T>): Promise<T | WebAPIPlatformError["data"]> {
  return call.catch((error: unknown) => {
    if (error instanceof WebAPIPlatformError) return error.data;
    throw error;
  });
}

export const plain = (text: string) => ({ type: "plain_text", text }) as const;
export const section = (text: string) => ({ type: "section", text: { type: "mrkdwn", text } }) as const;
export const words = (text: string) => ({
  type: "rich_text_section" as const,
  elements: [{ type: "text" as const, text }],
});
