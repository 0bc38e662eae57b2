import { download, loginPage, receiveUpload } from "./api/files.js";
import type { WebApi } from "./api/web-api.js";
import type { Handler } from "./loopback.js";
import type { Workspace } from "./workspace.js";

/** Serves, from one origin, what Slack spreads over its API, file and webhook hosts. */
export function routes(workspace: Workspace, api: WebApi): Handler {
  return (request) => {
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
  };
}
