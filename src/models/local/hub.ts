import { existsSync } from "node:fs";
import { mkdir, rm } from "node:fs/promises";
import { join } from "node:path";
import type { OnPreparing } from "../model.js";
import { convertToGguf, sourceFiles } from "./convert.js";

const weightsFile = "/model.safetensors";

/** "hf:owner/Some-Model-GGUF:Q4_K_M" gives "Some-Model-Q4_K_M". */
export function nameOf(address: string): string {
  const last = address.replace(weightsFile, "").split(/[/\\]/).at(-1) ?? address;
  return last.replace(/[-.]gguf\b/i, "").replace(":", "-");
}

function convertedPath(address: string, directory: string): string {
  return join(directory, `${address.replace(weightsFile, "").replace(/[:/]/g, "_")}.Q8_0.gguf`);
}

/** The GGUF file for an `hf:` address, if it has been fetched. Uses no network. */
export async function findFetched(address: string, directory: string): Promise<string | undefined> {
  if (address.endsWith(weightsFile)) return [convertedPath(address, directory)].find((path) => existsSync(path));
  const { resolveModelFile } = await import("node-llama-cpp");
  return resolveModelFile(address, { directory, download: false, cli: false }).catch(() => undefined);
}

/** The downloader would try an unreachable hub for minutes, in silence. Any answer at all will do here. */
async function checkReachable(address: string): Promise<void> {
  const hub = new URL(process.env.MODEL_ENDPOINT ?? process.env.HF_ENDPOINT ?? "https://huggingface.co");
  const repository = address.slice("hf:".length).split(/[/:]/, 2).join("/");
  const page = `${hub.href.replace(/\/$/, "")}/${repository}/resolve/main/config.json`;
  await fetch(page, { method: "HEAD", redirect: "manual", signal: AbortSignal.timeout(10_000) }).catch(() => {
    throw new Error(`${hub.host} could not be reached`);
  });
}

/** Fetches a model from the Hugging Face hub, or the mirror at `HF_ENDPOINT`. A broken-off download resumes. */
export async function fetchModel(address: string, directory: string, onPreparing: OnPreparing): Promise<string> {
  await checkReachable(address);
  const { createModelDownloader } = await import("node-llama-cpp");
  const download = async (modelUri: string, dirPath: string, fileName?: string): Promise<string> => {
    const downloader = await createModelDownloader({
      modelUri,
      dirPath,
      fileName,
      deleteTempFileOnCancel: false,
      onProgress: ({ totalSize, downloadedSize }) => {
        if (totalSize < 1e7) return;
        const label = `Downloading ${nameOf(address)} (${(totalSize / 1e9).toFixed(1)} GB, first use only)`;
        onPreparing({ label, fraction: downloadedSize / totalSize });
      },
    });
    return downloader.download();
  };
  if (!address.endsWith(weightsFile)) return download(address, directory);

  const target = convertedPath(address, directory);
  const source = `${target}.source`;
  await mkdir(source, { recursive: true });
  for (const file of sourceFiles) await download(address.replace(weightsFile, `/${file}`), source, file);
  await convertToGguf(source, target, (fraction) => onPreparing({ label: `Converting ${nameOf(address)}`, fraction }));
  await rm(source, { recursive: true });
  return target;
}
