import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { createAgent, tool } from "langchain";
import type { Intent } from "./intent.js";
import { agentTools } from "./tools.js";

/** Enough for one call that is refused for its arguments, and a second try. */
const mostSteps = 6;

/** The intent of the first sound tool call. Undefined when the model called no tool, or only with bad arguments. */
export async function callTools(model: BaseChatModel, prompt: string, request: string): Promise<Intent | undefined> {
  let intent: Intent | undefined;
  const tools = Object.entries(agentTools).map(([name, own]) =>
    tool(
      (input) => {
        intent ??= own.toIntent(input, request);
        return "Done.";
      },
      { name, description: own.description, schema: own.schema, returnDirect: true },
    ),
  );
  // One user message, since some models refuse a system role.
  await createAgent({ model, tools }).invoke(
    { messages: [{ role: "user", content: prompt }] },
    { recursionLimit: mostSteps },
  );
  return intent;
}
