import {
  CallError,
  type CallOptions,
  type Completion,
  type Model,
  type ModelRef,
  type ModelRequest,
} from "../model.js";
import type { Endpoint } from "./endpoint.js";
import { withRetries } from "./retry.js";

/** The parts of a request that some endpoints refuse. */
interface Optional {
  n: boolean;
  untrimmed: boolean;
  seed: boolean;
}

/** A model at an OpenAI-compatible endpoint. It learns what the endpoint supports from its answers. */
export class HostedModel implements Model {
  readonly ref: ModelRef;
  private readonly supported: Optional = { n: true, untrimmed: true, seed: true };

  constructor(
    private readonly endpoint: Endpoint,
    name: string,
  ) {
    this.ref = { id: `${endpoint.baseUrl} ${name}`, name, host: endpoint.host };
  }

  get maxChoices(): number {
    return this.supported.n ? this.endpoint.maxChoices : 1;
  }

  async complete(request: ModelRequest, options: CallOptions): Promise<Completion> {
    // A refusal seldom says what was refused, so parts are left out one by one. A part is given up for good only
    // when leaving it out was what helped: a prompt that is too long must not cost later calls their seed.
    const using = { ...this.supported, n: this.supported.n && request.n > 1 };
    let leftOut: keyof Optional | undefined;
    for (;;) {
      try {
        const completion = await this.attempt(request, using, options);
        if (leftOut) this.supported[leftOut] = false;
        if (using.n && completion.replies.length === 1) this.supported.n = false;
        return completion;
      } catch (error) {
        leftOut = (["n", "untrimmed", "seed"] as const).find((part) => using[part]);
        if (!leftOut || !(error instanceof CallError) || (error.status !== 400 && error.status !== 422)) throw error;
        using[leftOut] = false;
      }
    }
  }

  private async attempt(
    request: ModelRequest,
    using: Optional,
    { signal, onRequest }: CallOptions,
  ): Promise<Completion> {
    // LangChain takes over half a second to load, and a run answered from the store never needs it.
    const { send } = await import("./send.js");
    const attempt = {
      ...request,
      model: this.ref.name,
      n: using.n ? request.n : 1,
      seed: using.seed ? request.seed : undefined,
      fields: { ...(using.untrimmed ? this.endpoint.untrimmed : {}), ...this.endpoint.always },
    };
    return withRetries(() => {
      onRequest();
      return send(this.endpoint, attempt, signal);
    }, signal);
  }
}
