import { z } from "zod";
import { packageJson } from "../common/package-files.js";

const entrySchema = z.object({
  /** Part of the model's name, in lower case. */
  name: z.string(),
  /** For the agent, as it picks a strategy. */
  accuracy: z.string(),
  /** For the card. */
  warning: z.string().optional(),
});
const entries = packageJson("data/measured-models.json", z.array(entrySchema));

/** What is known of how well a model ranks real items. */
export function measuredFor(model: string): z.infer<typeof entrySchema> | undefined {
  return entries.find(({ name }) => model.toLowerCase().includes(name));
}
