import { mkdir, stat, statfs } from "node:fs/promises";
import { totalmem } from "node:os";
import { z } from "zod";
import { packageJson } from "../../common/package-files.js";
import { messageOf, UserError } from "../../common/user-error.js";
import { clip, oneLine } from "../../common/words.js";
import type { OnPreparing } from "../model.js";
import { fetchModel, findFetched, nameOf } from "./hub.js";
import { LocalModel } from "./local-model.js";

const candidateSchema = z.object({ name: z.string(), address: z.string(), memoryGb: z.number(), diskGb: z.number() });
type Candidate = z.infer<typeof candidateSchema>;

/** Best first. */
const defaults = packageJson("data/local-models.json", z.array(candidateSchema));

const whatToSet =
  "For a hosted model, set ITEMPILOT_BASE_URL (such as openrouter), ITEMPILOT_API_KEY and ITEMPILOT_MODEL. " +
  "For a local one, set ITEMPILOT_MODEL to a GGUF file's path or an hf: address.";

const brief = (error: unknown): string => clip(oneLine(messageOf(error)), 160);

/** The model that the user named: a GGUF path or an `hf:` address. Nothing stands in for it. */
export async function namedModel(address: string, directory: string, onPreparing: OnPreparing): Promise<LocalModel> {
  if (!address.startsWith("hf:")) {
    if ((await stat(address).catch(() => undefined))?.isFile()) return LocalModel.at(address, nameOf(address));
    throw new UserError(
      "no_model",
      `ITEMPILOT_MODEL is "${address}", but there is no such file, and no endpoint is set. ${whatToSet}`,
    );
  }
  try {
    const path = (await findFetched(address, directory)) ?? (await fetchModel(address, directory, onPreparing));
    return await LocalModel.at(path, nameOf(address));
  } catch (error) {
    throw new UserError("no_model", `${address} could not be fetched (${brief(error)}). ${whatToSet}`);
  }
}

/**
 * The best default that fits and can be had. One already fetched is kept, with no use of the network, so that results
 * stay comparable from one day to the next.
 */
export async function defaultLocalModel(
  directory: string,
  onPreparing: OnPreparing,
  candidates: Candidate[] = defaults,
): Promise<LocalModel> {
  await mkdir(directory, { recursive: true });
  const fetched = await Promise.all(candidates.map(({ address }) => findFetched(address, directory)));
  const passedOver: string[] = [];
  const details: string[] = [];
  for (const [index, { name, address, memoryGb, diskGb }] of candidates.entries()) {
    let path = fetched[index];
    if (memoryGb > memoryLimitGb()) {
      passedOver.push(`${name} does not fit in this computer's memory`);
    } else if (!path && fetched.slice(index).some(Boolean)) {
      passedOver.push(`${name} could not be had at first use`);
    } else if (!path && diskGb > (await freeDiskGb(directory))) {
      passedOver.push(`${name} needs ${diskGb} GB of free disk`);
    } else {
      try {
        path ??= await fetchModel(address, directory, onPreparing);
        const caveat = passedOver[0] && `${name} is a smaller, weaker stand-in: ${passedOver[0]}.`;
        const model = await LocalModel.at(path, name, caveat);
        await model.load();
        return model;
      } catch (error) {
        passedOver.push(`${name} could not be ${path ? "loaded" : "fetched"}`);
        details[index] = ` (${brief(error)})`;
      }
    }
  }
  const reasons = passedOver.map((reason, index) => `${reason}${details[index] ?? ""}.`);
  throw new UserError("no_model", `No model is available. ${whatToSet}\n${reasons.join("\n")}`);
}

export async function fetchedDefault(directory: string): Promise<boolean> {
  return (await Promise.all(defaults.map(({ address }) => findFetched(address, directory)))).some(Boolean);
}

/** A container's limit where there is one. */
function memoryLimitGb(): number {
  return Math.min(totalmem(), process.constrainedMemory() || Infinity) / 2 ** 30;
}

async function freeDiskGb(directory: string): Promise<number> {
  const { bavail, bsize } = await statfs(directory);
  return (bavail * bsize) / 1e9;
}
