import { z } from "zod";
import { messageOf, UserError } from "../../common/user-error.js";
import { clip, oneLine } from "../../common/words.js";
import { CallError } from "../model.js";
import type { Endpoint } from "./endpoint.js";

const errorSchema = z.union([
  z.string().transform((message) => ({ message, code: undefined })),
  z.object({ message: z.string().catch("no reason given"), code: z.unknown().optional() }),
]);
const bodySchema = z.object({
  model: z.string().min(1).optional().catch(undefined),
  error: errorSchema.nullish().catch(undefined),
  message: z.string().optional().catch(undefined),
  choices: z.array(z.object({ error: errorSchema.nullish(), message: z.object({}).optional() })).catch([]),
});

const unknownModel = /\bmodel\b.{0,120}(?:not found|not exist|decommissioned)|(?:invalid|unknown|not a valid) model/i;

function parseBody(text: string): z.infer<typeof bodySchema> | undefined {
  try {
    return bodySchema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** `Retry-After` is seconds or a date. */
function retryAfterMs(header: string | null): number | undefined {
  if (!header) return undefined;
  const wait = /^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Number.isNaN(wait) ? undefined : Math.max(wait, 0);
}

/** Passes a response that holds replies. Otherwise throws, sorted by what the caller can do about it. */
export function checkResponse(
  endpoint: Endpoint,
  model: string,
  response: Response,
  text: string,
): { served?: string } {
  const body = parseBody(text);
  const error = body?.error ?? body?.choices.find((choice) => choice.error)?.error;
  if (response.ok && !error) {
    if (body?.choices.length && body.choices.every((choice) => choice.message)) return { served: body.model };
    throw new CallError("unavailable", `${endpoint.host} answered with something that is not a chat completion.`);
  }

  const inner = Number(error?.code);
  const status = !response.ok ? response.status : inner >= 400 && inner < 600 ? inner : 502;
  const said = error?.message ?? body?.message ?? (/^\s*</.test(text) || !text ? response.statusText : text);
  const reason = clip(oneLine(endpoint.apiKey ? said.replaceAll(endpoint.apiKey, "[key]") : said), 300);
  const what = `${endpoint.host} answered ${status}: "${reason}".`;

  if (status === 403 && /moderation|flagged/i.test(reason)) throw new CallError("rejected", what, status);
  if (status === 401 || status === 403) throw new UserError("bad_key", `${what} Check ITEMPILOT_API_KEY.`);
  if (status === 402 || error?.code === "insufficient_quota") {
    throw new UserError("no_credit", `${what} Add credit with the provider, then ask again.`);
  }
  if (status === 404 || status === 405 || (status < 429 && unknownModel.test(reason))) {
    throw new UserError(
      "unknown_model",
      `${what} Check ITEMPILOT_MODEL (${model}) and ITEMPILOT_BASE_URL, which usually ends in /v1.`,
    );
  }
  const passing = status >= 500 || [408, 409, 429].includes(status);
  const wait = retryAfterMs(response.headers.get("retry-after"));
  throw new CallError(passing ? "unavailable" : "rejected", what, status, wait);
}

export function connectionError(endpoint: Endpoint, error: unknown): CallError {
  let cause = error;
  while (cause instanceof Error && cause.cause) cause = cause.cause;
  return new CallError("unavailable", `${endpoint.host} could not be reached (${messageOf(cause) || "no answer"}).`);
}
