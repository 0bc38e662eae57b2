import { once } from "node:events";
import { createServer, type IncomingMessage, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { messageOf } from "../common/user-error.js";

export type Handler = (request: Request) => Response | Promise<Response>;

/** An HTTP server for this machine alone. A web page elsewhere cannot use it, even under a name that resolves to it. */
export class Loopback {
  readonly origin: string;

  static async listen(port: number): Promise<Loopback> {
    // Idle connections stay open, so that a busy client never writes to one that the server is closing.
    const http = createServer({ keepAliveTimeout: 0 }).listen(port, "127.0.0.1");
    await once(http, "listening");
    return new Loopback(http);
  }

  private constructor(readonly http: Server) {
    this.origin = new URL(`http://127.0.0.1:${(http.address() as AddressInfo).port}`).origin;
  }

  serve(handler: Handler): void {
    this.http.on("request", (incoming, outgoing) => {
      this.answer(incoming, handler)
        .catch((error: unknown) => new Response(messageOf(error), { status: 500 }))
        .then(({ status, headers, body }) =>
          pipeline(body ?? [], outgoing.writeHead(status, Object.fromEntries(headers))),
        )
        .catch(() => outgoing.destroy());
    });
  }

  async close(): Promise<void> {
    const closed = new Promise((resolve) => this.http.close(resolve));
    this.http.closeAllConnections();
    await closed;
  }

  private async answer(incoming: IncomingMessage, handler: Handler): Promise<Response> {
    const { method, url = "/", headers } = incoming;
    const asked = `http://${headers.host ?? ""}`;
    if (asked.replace("//localhost", "//127.0.0.1") !== this.origin || (headers.origin ?? asked) !== asked) {
      return new Response(`This server answers only at ${this.origin}, and only its own pages.`, { status: 403 });
    }
    return handler(
      new Request(`${this.origin}${url}`, {
        method,
        headers: Object.entries(headers).map(([name, value]) => [name, String(value)]),
        body: method === "POST" ? await buffer(incoming) : undefined,
      }),
    );
  }
}
