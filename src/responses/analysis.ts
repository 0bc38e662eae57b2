import type { Dif } from "../psychometrics/mantel-haenszel.js";
import type { Interval } from "../psychometrics/proportion.js";
import type { RaschFit, RaschItem } from "../psychometrics/rasch.js";
import type { Flag } from "./flags.js";
import type { OptionRow } from "./option-table.js";
import type { Groups } from "./responses.js";

/** Plain data, and what `analyze --json` prints. Percentages run from 0 to 100, and intervals are 95%. */
export interface Analysis {
  students: number;
  alpha: number | null;
  abilityVariance: number | null;
  logLikelihood: number | null;
  convergence: RaschFit["convergence"];
  groups?: Omit<Groups, "members"> & { focalStudents: number; referenceStudents: number };
  items: ItemAnalysis[];
  notes: string[];
}

export interface ItemAnalysis {
  id: string;
  answered: number;
  percentCorrect: number;
  interval: Interval;
  itemRest: number | null;
  itemRestInterval: Interval | null;
  rasch: RaschItem | null;
  dif?: Dif;
  key?: string;
  byOption?: OptionRow[];
  flags: Flag[];
}
