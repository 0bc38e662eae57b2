import type { IncomingMessage, RequestListener } from "node:http";
import { buffer } from "node:stream/consumers";
import { messageOf } from "../common/user-error.js";
import { download, loginPage, receiveUpload } from "./api/files.js";
import type { WebApi } from "./api/web-api.js";
import type { Workspace } from "./workspace.js";

/** Serves, from one origin, what Slack spreads over its API, file and webhook hosts. */
export function routes(workspace: Workspace, api: WebApi): RequestListener {
  async function route(incoming: IncomingMessage): Promise<Response> {
    const request = await toRequest(incoming, workspace.origin);
    const [, area, name = ""] = new URL(request.url).pathname.split("/");
    switch (area) {
      case "api":
        return api.call(name, request);
      case "respond":
        return api.respond(name, request);
      case "upload":
        return receiveUpload(workspace, name, request);
      case "files":
        return download(workspace, name, request);
      case "login":
        return loginPage();
      default:
        return new Response("Not found", { status: 404 });
    }
  }

  return (incoming, outgoing) => {
    void route(incoming)
      .catch((error: unknown) => new Response(messageOf(error), { status: 500 }))
      .then(async (response) => {
        const body = Buffer.from(await response.arrayBuffer());
        outgoing.writeHead(response.status, Object.fromEntries(response.headers)).end(body);
      });
  };
}

async function toRequest(incoming: IncomingMessage, origin: string): Promise<Request> {
  const { method, url = "/", headers } = incoming;
  return new Request(`${origin}${url}`, {
    method,
    headers: Object.entries(headers).map(([name, value]) => [name, String(value)]),
    body: method === "POST" ? await buffer(incoming) : undefined,
  });
}
