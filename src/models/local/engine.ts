import { availableParallelism } from "node:os";
import { basename } from "node:path";
import {
  getLlama,
  JinjaTemplateChatWrapper,
  LlamaLogLevel,
  resolveChatWrapper,
  type ChatWrapper,
  type Llama,
  type LlamaContextSequence,
  type LlamaModel,
  type Token,
} from "node-llama-cpp";
import { seedOf } from "../../common/hash.js";
import { messageOf, UserError } from "../../common/user-error.js";
import { CallError, type Completion, type ModelRequest } from "../model.js";

const contextSize = 4096;

let runtime: Promise<Llama> | undefined;

async function startRuntime(): Promise<Llama> {
  const llama = await getLlama({ build: "never", logLevel: LlamaLogLevel.disabled, progressLogs: false });
  // The default is at least four threads, which on fewer cores spend their time waiting for each other.
  llama.maxThreads = Math.min(llama.cpuMathCores, availableParallelism());
  return llama;
}

/** The model's own chat template where it can be used, so that a prompt is the same here as behind a server. */
function chatFormat(model: LlamaModel): ChatWrapper {
  const template = model.fileInfo.metadata.tokenizer.chat_template;
  try {
    return template
      ? new JinjaTemplateChatWrapper({ template, tokenizer: model.tokenizer })
      : resolveChatWrapper(model);
  } catch {
    return resolveChatWrapper(model);
  }
}

/** Generates replies with llama.cpp, evaluating only the part of each prompt that differs from the one before. */
export class Engine {
  private constructor(
    private readonly model: LlamaModel,
    private readonly sequence: LlamaContextSequence,
    private readonly format: ChatWrapper,
  ) {}

  static async load(modelPath: string): Promise<Engine> {
    let model: LlamaModel | undefined;
    try {
      model = await (await (runtime ??= startRuntime())).loadModel({ modelPath });
      const context = await model.createContext({
        contextSize: Math.min(contextSize, model.trainContextSize),
        // Without this, a sliding-window model such as Gemma cannot go back to a shared prefix.
        swaFullCache: true,
      });
      return new Engine(model, context.getSequence(), chatFormat(model));
    } catch (error) {
      await model?.dispose();
      throw new UserError(
        "model_not_loaded",
        `${basename(modelPath)} could not be loaded (${messageOf(error)}). ` +
          `Set ITEMPILOT_MODEL to a GGUF model that fits in memory, or ITEMPILOT_BASE_URL to an endpoint.`,
      );
    }
  }

  /** Not re-entrant: the caller sends one request at a time. */
  async generate(
    request: ModelRequest,
    signal: AbortSignal,
  ): Promise<{ reply: Completion["replies"][number]; inputTokens: number; outputTokens: number }> {
    const opening = request.shortcut?.opening ?? "";
    const enough = request.shortcut && new RegExp(request.shortcut.enough);
    const prompt = this.tokenize(request.prompt, opening);
    const room = Math.min(request.maxTokens, this.sequence.contextSize - prompt.length - 1);
    if (room < Math.min(request.maxTokens, 256)) {
      throw new CallError("rejected", "The item is too long for the local model. Shorten it, or use a hosted model.");
    }

    // The last token is always evaluated again, for its logits. Shifting is off: it would keep cells that were
    // computed after another student's words.
    await this.sequence.adaptStateToTokens(prompt.slice(0, -1), false);
    let pending = prompt.slice(this.sequence.nextTokenIndex);
    const inputTokens = pending.length;

    const output: Token[] = [];
    let text = "";
    let finished = false;
    while (!finished && output.length < room) {
      signal.throwIfAborted();
      const token = await this.next(pending, request, seedOf(request.seed, output.length));
      if (token === undefined || this.model.isEogToken(token)) {
        finished = true;
      } else {
        output.push(token);
        pending = [token];
        text = this.model.detokenize(output, false, prompt);
        finished = enough?.test(text) ?? false;
      }
    }
    return { reply: { text: opening + text, truncated: !finished }, inputTokens, outputTokens: output.length };
  }

  private tokenize(prompt: string, opening: string): Token[] {
    const { contextText } = this.format.generateContextState({
      chatHistory: [
        { type: "user", text: prompt },
        { type: "model", response: opening ? [opening] : [] },
      ],
    });
    return contextText.tokenize(this.model.tokenizer);
  }

  /** Evaluates `tokens` and samples the next one from the whole distribution, with a seed of its own. */
  private async next(tokens: Token[], { temperature, topP }: ModelRequest, seed: number): Promise<Token | undefined> {
    for await (const token of this.sequence.evaluate(tokens, { temperature, topP, topK: 0, minP: 0, seed })) {
      return token;
    }
    return undefined;
  }
}
