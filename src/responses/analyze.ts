import { alpha } from "../psychometrics/alpha.js";
import { itemRest, restScores } from "../psychometrics/item-rest.js";
import { mantelHaenszel } from "../psychometrics/mantel-haenszel.js";
import { wilson, type Interval } from "../psychometrics/proportion.js";
import { rasch } from "../psychometrics/rasch.js";
import { column, tally } from "../psychometrics/scores.js";
import type { Analysis, ItemAnalysis } from "./analysis.js";
import { caveatsOf } from "./caveats.js";
import { defaultThresholds, flagsOf, type Choosing, type Thresholds } from "./flags.js";
import { optionsOffered, optionTable } from "./option-table.js";
import type { Groups, Responses } from "./responses.js";

export function analyze(responses: Responses, thresholds: Thresholds = defaultThresholds): Analysis {
  const { scores, groups } = responses;
  const fit = rasch(scores);
  // Where a search stopped is not an estimate, so none of it is shown.
  const model = fit.convergence.converged ? fit : undefined;
  const correlations = itemRest(scores);
  const dif = groups && mantelHaenszel(scores, groups.members);
  const choosings = choosingsOf(responses);

  const items = responses.items.map(({ id, key }, item): ItemAnalysis => {
    const { correct, answered } = tally(column(scores, item));
    const [low, high] = wilson(correct / answered, answered);
    const difficulty = { percentCorrect: (100 * correct) / answered, interval: [100 * low, 100 * high] as Interval };
    const [correlation, choosing] = [correlations[item], choosings?.[item]];
    return {
      id,
      answered,
      ...difficulty,
      itemRest: correlation?.r ?? null,
      itemRestInterval: correlation?.interval ?? null,
      rasch: model?.items[item] ?? null,
      dif: dif?.[item],
      key,
      byOption: choosing?.options,
      flags: flagsOf({ ...difficulty, itemRest: correlation, choosing }, thresholds),
    };
  });
  const figures = {
    students: scores.length,
    alpha: alpha(scores) ?? null,
    abilityVariance: model?.abilityVariance ?? null,
    logLikelihood: model?.logLikelihood ?? null,
    convergence: fit.convergence,
    groups: groups && groupSizes(groups),
    items,
  };
  return { ...figures, notes: [...responses.notes, ...caveatsOf(figures)] };
}

function choosingsOf({ items, scores, choices }: Responses): Choosing[] | undefined {
  if (!choices) return undefined;
  const keys = items.map(({ key }) => key ?? "");
  const restOf = restScores(scores);
  return optionsOffered(choices, keys).map((offered, item) => {
    const [chosen, rest] = [choices.map((row) => row[item] ?? null), restOf(item)];
    return { key: keys[item] ?? "", options: optionTable(offered, chosen, rest), choices: chosen, rest };
  });
}

function groupSizes({ members, ...names }: Groups): Analysis["groups"] {
  const size = (group: string): number => members.filter((member) => member === group).length;
  return { ...names, focalStudents: size("focal"), referenceStudents: size("reference") };
}
