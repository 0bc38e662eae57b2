// Turns a SmolLM2 model's original weights into a GGUF file. It is the last fallback's way in, because mirrors of the
// hub often carry a publisher's safetensors and no GGUF. Any other family is refused: each needs its own tokenizer rules.
import { open, readFile, rename, type FileHandle } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { ggufHeader, tensorData, type Value } from "./gguf.js";

export const sourceFiles = ["config.json", "tokenizer_config.json", "tokenizer.json", "model.safetensors"];

const configSchema = z.object({
  model_type: z.literal("llama"),
  rope_scaling: z.null().optional(),
  hidden_size: z.int(),
  intermediate_size: z.int(),
  max_position_embeddings: z.int(),
  num_hidden_layers: z.int(),
  num_attention_heads: z.int(),
  num_key_value_heads: z.int(),
  rms_norm_eps: z.number(),
  rope_theta: z.number(),
  bos_token_id: z.int(),
  eos_token_id: z.int(),
});
const tokenizerSchema = z.object({
  pre_tokenizer: z.object({
    pretokenizers: z.tuple([z.object({ type: z.literal("Digits") }), z.object({ type: z.literal("ByteLevel") })]),
  }),
  added_tokens: z.array(z.object({ id: z.int() })),
  model: z.object({ vocab: z.record(z.string(), z.int()), merges: z.array(z.string()) }),
});
const tensorSchema = z.object({
  dtype: z.literal("BF16"),
  shape: z.array(z.int()),
  data_offsets: z.tuple([z.int(), z.int()]),
});

const tensorNames: Record<string, string> = {
  "model.embed_tokens": "token_embd",
  "model.norm": "output_norm",
  lm_head: "output",
  "model.layers": "blk",
  input_layernorm: "attn_norm",
  post_attention_layernorm: "ffn_norm",
  "self_attn.q_proj": "attn_q",
  "self_attn.k_proj": "attn_k",
  "self_attn.v_proj": "attn_v",
  "self_attn.o_proj": "attn_output",
  "mlp.gate_proj": "ffn_gate",
  "mlp.up_proj": "ffn_up",
  "mlp.down_proj": "ffn_down",
};

function supported<T>(schema: z.ZodType<T>, value: unknown): T {
  const parsed = schema.safeParse(value);
  if (!parsed.success) throw new Error("only SmolLM2 models can be converted from safetensors; name a GGUF file");
  return parsed.data;
}

async function readJson<T>(folder: string, file: string, schema: z.ZodType<T>): Promise<T> {
  return supported(schema, JSON.parse(await readFile(join(folder, file), "utf8")));
}

async function metadataOf(folder: string, config: z.infer<typeof configSchema>): Promise<Record<string, Value>> {
  const { model, added_tokens } = await readJson(folder, "tokenizer.json", tokenizerSchema);
  const { chat_template } = await readJson(folder, "tokenizer_config.json", z.object({ chat_template: z.string() }));
  const tokens = Object.entries(model.vocab)
    .sort(([, a], [, b]) => a - b)
    .map(([token]) => token);
  const [normal, control] = [1, 3];
  const tokenTypes = new Int32Array(tokens.length).fill(normal);
  for (const { id } of added_tokens) tokenTypes[id] = control;
  return {
    "general.architecture": "llama",
    "general.file_type": 7,
    "general.quantization_version": 2,
    "llama.block_count": config.num_hidden_layers,
    "llama.context_length": config.max_position_embeddings,
    "llama.embedding_length": config.hidden_size,
    "llama.feed_forward_length": config.intermediate_size,
    "llama.attention.head_count": config.num_attention_heads,
    "llama.attention.head_count_kv": config.num_key_value_heads,
    "llama.attention.layer_norm_rms_epsilon": { float: config.rms_norm_eps },
    "llama.rope.freq_base": { float: config.rope_theta },
    "llama.rope.dimension_count": config.hidden_size / config.num_attention_heads,
    "llama.vocab_size": tokens.length,
    "tokenizer.ggml.model": "gpt2",
    "tokenizer.ggml.pre": "smollm",
    "tokenizer.ggml.tokens": tokens,
    "tokenizer.ggml.token_type": tokenTypes,
    "tokenizer.ggml.merges": model.merges,
    "tokenizer.ggml.bos_token_id": config.bos_token_id,
    "tokenizer.ggml.eos_token_id": config.eos_token_id,
    "tokenizer.ggml.add_bos_token": false,
    "tokenizer.ggml.add_space_prefix": false,
    "tokenizer.chat_template": chat_template,
  };
}

async function readBytes(file: FileHandle, start: number, length: number): Promise<Buffer> {
  const { buffer, bytesRead } = await file.read(Buffer.alloc(length), 0, length, start);
  if (bytesRead < length) throw new Error("the weights file is cut short");
  return buffer;
}

/** bfloat16 is the upper half of a float32. */
function widen(bytes: Buffer): Float32Array {
  const halves = new Uint16Array(bytes.buffer, bytes.byteOffset, bytes.length / 2);
  const words = new Uint32Array(halves.length);
  for (let i = 0; i < halves.length; i++) words[i] = (halves[i] ?? 0) << 16;
  return new Float32Array(words.buffer);
}

/** Transformers keeps each head's two rotary halves apart; llama.cpp wants their rows interleaved. */
function interleave(values: Float32Array, width: number, headSize: number): Float32Array {
  const out = new Float32Array(values.length);
  for (let row = 0; row * width < values.length; row++) {
    const within = row % headSize;
    const from = row - within + (within >> 1) + (within % 2) * (headSize / 2);
    out.set(values.subarray(from * width, (from + 1) * width), row * width);
  }
  return out;
}

/** Converts the `sourceFiles` in `folder`. `target` appears only once it is whole. */
export async function convertToGguf(
  folder: string,
  target: string,
  onProgress: (fraction: number) => void,
): Promise<void> {
  const config = await readJson(folder, "config.json", configSchema);
  const metadata = await metadataOf(folder, config);
  const weights = await open(join(folder, "model.safetensors"));
  const out = await open(`${target}.partial`, "w");
  try {
    const indexSize = Number((await readBytes(weights, 0, 8)).readBigUInt64LE());
    const index = JSON.parse((await readBytes(weights, 8, indexSize)).toString()) as Record<string, unknown>;
    const tensors = Object.entries(index)
      .filter(([name]) => name !== "__metadata__")
      .map(([name, info]) => ({
        ...supported(tensorSchema, info),
        name: Object.entries(tensorNames).reduce((renamed, [from, to]) => renamed.replace(from, to), name),
      }));
    await out.writeFile(ggufHeader(metadata, tensors));
    for (const [position, tensor] of tensors.entries()) {
      const [start, end] = tensor.data_offsets;
      let values = widen(await readBytes(weights, 8 + indexSize + start, end - start));
      if (/attn_[qk]\./.test(tensor.name)) {
        values = interleave(values, config.hidden_size, config.hidden_size / config.num_attention_heads);
      }
      await out.writeFile(tensorData(tensor, values));
      onProgress((position + 1) / tensors.length);
    }
  } finally {
    await Promise.all([weights.close(), out.close()]);
  }
  await rename(`${target}.partial`, target);
}
