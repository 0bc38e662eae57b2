import { ribbon } from "./endpoint.js";

/** The stem says what the model will estimate, and what share of a class is right. */
export function asTheStemSays({ prompt, seed, index }) {
  const percent = Number(/\[(\d+)\]/.exec(prompt)?.[1] ?? 50);
  if (prompt.includes('"Estimate:"')) return `Estimate: ${percent}%`;
  if (prompt.includes("Solve it step by step")) return "Answer: B";
  return `Answer: ${(seed + 37 * index) % 100 < percent ? "B" : "A"}`;
}

export const itemAt = (percent, more = {}) => ({
  ...ribbon,
  id: `p${percent}`,
  subject: "math",
  stem: `How long is secret ribbon [${percent}]?`,
  ...more,
});

/** Real students score 20 points under the model, give or take 3. */
export const biasedBank = (size = 20, more = {}) =>
  Array.from({ length: size }, (_, n) =>
    itemAt(40 + 2 * n, { observedPercent: 20 + 2 * n + [3, -3, 1, -1][n % 4], ...more }),
  );

export const jsonLines = (items) => ({
  name: "bank.jsonl",
  content: items.map((item) => JSON.stringify(item)).join("\n"),
});
