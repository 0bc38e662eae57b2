import { createHmac, randomUUID } from "node:crypto";
import { once } from "node:events";
import type { IncomingMessage } from "node:http";
import type { Duplex } from "node:stream";
import { type WebSocket, WebSocketServer } from "ws";
import { z } from "zod";
import type { Changes } from "./changes.js";
import { SIGNING_SECRET } from "./identity.js";

/** Once it has had a ping, the client drops a connection that sends none for 30 s. */
const PING_INTERVAL_MS = 10_000;

const ackSchema = z.object({ envelope_id: z.string(), payload: z.unknown().default({}) });

/** Carries events and interactions to the bot, over Socket Mode or by signed HTTP requests, and awaits its ack. */
export class Delivery {
  private readonly server = new WebSocketServer({ noServer: true });
  private readonly tickets = new Set<string>();
  private readonly acks = new Map<string, unknown>();
  private requestUrl?: string;

  constructor(private readonly changes: Changes) {}

  get reachable(): boolean {
    return Boolean(this.requestUrl ?? this.socket);
  }

  /** Each payload goes to one connection only: here, the newest. */
  private get socket(): WebSocket | undefined {
    return [...this.server.clients].findLast(isOpen);
  }

  /** A path that admits one Socket Mode connection. */
  newTicket(): string {
    const path = `/link/${randomUUID()}`;
    this.tickets.add(path);
    return path;
  }

  upgrade(request: IncomingMessage, stream: Duplex, head: Buffer): void {
    if (!this.tickets.delete(request.url ?? "")) {
      stream.destroy();
      return;
    }
    this.server.handleUpgrade(request, stream, head, (socket) => {
      socket.on("message", (data: Buffer) => {
        const { envelope_id, payload } = ackSchema.parse(JSON.parse(data.toString()));
        this.acks.set(envelope_id, payload);
        this.changes.notify();
      });
      socket.on("error", () => socket.terminate());
      const pinging = setInterval(() => socket.ping(), PING_INTERVAL_MS).unref();
      socket.on("close", () => {
        clearInterval(pinging);
        this.changes.notify();
      });
      socket.send(JSON.stringify({ type: "hello", num_connections: this.server.clients.size }));
      this.changes.notify();
    });
  }

  async connected(): Promise<void> {
    for (;;) {
      const socket = await this.changes.until(() => this.socket);
      // The socket of a process that was just killed still looks open, but cannot answer a ping.
      socket.ping();
      await Promise.race([once(socket, "pong"), this.changes.until(() => !isOpen(socket))]).catch(() => undefined);
      if (isOpen(socket)) return;
    }
  }

  dropSockets(): void {
    for (const socket of this.server.clients) socket.terminate();
  }

  deliverTo(url: string): void {
    if (!["127.0.0.1", "localhost", "[::1]"].includes(new URL(url).hostname)) {
      throw new Error(`The stand-in delivers only to this machine, not to ${url}. Use 127.0.0.1.`);
    }
    this.requestUrl = url;
  }

  /** Waits for a connection, and sends the event again as a retry if that closes before the ack. */
  async sendEvent(payload: object, retry = 0): Promise<void> {
    await this.changes.until(() => this.reachable);
    if (this.requestUrl) {
      const retryHeaders = { "x-slack-retry-num": String(retry), "x-slack-retry-reason": "http_timeout" };
      const headers = { "content-type": "application/json", ...(retry > 0 && retryHeaders) };
      await signedPost(this.requestUrl, JSON.stringify(payload), headers);
      return;
    }
    const envelope = { type: "events_api", payload, retry_attempt: retry, retry_reason: retry > 0 ? "timeout" : "" };
    if (!(await this.overSocket(envelope))) await this.sendEvent(payload, retry + 1);
  }

  sendInteraction(payload: object): Promise<unknown> {
    return this.sendOnce("interactive", payload, { payload: JSON.stringify(payload) });
  }

  sendCommand(fields: Record<string, string>): Promise<unknown> {
    return this.sendOnce("slash_commands", fields, fields);
  }

  /** Resolves to the body of the ack. Slack never retries an interaction or a command. */
  private async sendOnce(type: string, payload: object, form: Record<string, string>): Promise<unknown> {
    if (this.requestUrl) {
      const headers = { "content-type": "application/x-www-form-urlencoded" };
      return signedPost(this.requestUrl, new URLSearchParams(form).toString(), headers);
    }
    const ack = await this.overSocket({ type, payload, accepts_response_payload: true });
    if (!ack) throw new Error("No connected bot acknowledged the interaction. Await connected() first.");
    return ack;
  }

  /** Resolves to the body of the ack, or to undefined if the connection is gone. */
  private async overSocket(envelope: object): Promise<unknown> {
    const { socket } = this;
    if (!socket) return undefined;
    const id = randomUUID();
    socket.send(JSON.stringify({ envelope_id: id, ...envelope }));
    await this.changes.until(() => this.acks.has(id) || socket.readyState === socket.CLOSED);
    return this.acks.get(id);
  }
}

function isOpen(socket: WebSocket): boolean {
  return socket.readyState === socket.OPEN;
}

/** https://docs.slack.dev/authentication/verifying-requests-from-slack */
async function signedPost(url: string, body: string, headers: Record<string, string>): Promise<unknown> {
  const timestamp = String(Math.floor(Date.now() / 1000));
  const signature = createHmac("sha256", SIGNING_SECRET).update(`v0:${timestamp}:${body}`).digest("hex");
  const response = await fetch(url, {
    method: "POST",
    headers: { ...headers, "x-slack-request-timestamp": timestamp, "x-slack-signature": `v0=${signature}` },
    body,
    redirect: "manual",
  });
  const answer = await response.text();
  if (!response.ok) throw new Error(`The bot at ${url} answered with status ${response.status}.`);
  if (!answer) return {};
  return response.headers.get("content-type")?.startsWith("application/json") ? JSON.parse(answer) : { text: answer };
}
