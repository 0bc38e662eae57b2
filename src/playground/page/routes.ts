import { extname } from "node:path";
import { packageFiles, packageText } from "../../common/package-files.js";
import type { Handler } from "../loopback.js";
import type { SlackStandIn } from "../stand-in.js";
import { mimeType } from "../wire.js";
import { perform } from "./perform.js";
import { actionSchema, type Example } from "./protocol.js";
import { isImage, snapshot } from "./snapshot.js";

const ASSET_FOLDERS = ["web", "dist/playground/browser"];
const ASSET_TYPES: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};

/** The browser then refuses to load from elsewhere, to turn a string into markup, and to show the page in another. */
const GUARDS = {
  "content-security-policy":
    "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
  "cross-origin-resource-policy": "same-origin",
  "x-content-type-options": "nosniff",
  "cache-control": "no-store",
};

export function pageRoutes(slack: SlackStandIn, examples: Example[]): Handler {
  return async (request) => {
    const [, area = "", id = ""] = new URL(request.url).pathname.split("/");
    switch (`${request.method} /${area}`) {
      case "POST /act":
        return act(slack, request);
      case "GET /events":
        return reply(states(slack, examples), "text/event-stream");
      case "GET /files":
        return file(slack, id);
      default:
        return asset(area || "index.html");
    }
  };
}

async function act(slack: SlackStandIn, request: Request): Promise<Response> {
  const action = actionSchema.safeParse(await request.json().catch(() => undefined)).data;
  if (!action) return new Response("Not an action", { status: 400 });
  return reply(JSON.stringify(await perform(slack, action)), "application/json");
}

/** The state now, and again whenever it differs. A slow reader skips those in between. */
function states(slack: SlackStandIn, examples: Example[]): ReadableStream<Uint8Array> {
  let sent = "";
  return new ReadableStream({
    async pull(controller) {
      sent = await slack.until(() => {
        const state = JSON.stringify(snapshot(slack, examples));
        return state !== sent && state;
      });
      controller.enqueue(Buffer.from(`data: ${sent}\n\n`));
    },
  });
}

/** Only images are shown in place: a shared HTML file must not run as part of this page. */
function file(slack: SlackStandIn, id: string): Response {
  let stored;
  try {
    stored = slack.file(id);
  } catch {
    return notFound();
  }
  return reply(stored.bytes, isImage(stored) ? mimeType(stored) : "application/octet-stream");
}

function asset(name: string): Response {
  const type = ASSET_TYPES[extname(name)];
  const folder = ASSET_FOLDERS.find((one) => packageFiles(one).includes(name));
  return type && folder ? reply(packageText(`${folder}/${name}`), `${type}; charset=utf-8`) : notFound();
}

function reply(body: ConstructorParameters<typeof Response>[0], type: string): Response {
  return new Response(body, { headers: { ...GUARDS, "content-type": type } });
}

function notFound(): Response {
  return new Response("Not found", { status: 404 });
}
