import { UserError } from "../common/user-error.js";
import type { Score } from "../psychometrics/scores.js";

/** The choice of a student who was given the item and left it out. */
export const OMITTED = "omitted";

/** Real students' answers, as read from a file. */
export interface Responses {
  /** `key` is there when the file held choices. */
  items: { id: string; key?: string }[];
  /** A row for each student. */
  scores: Score[][];
  /** Laid out as `scores`: an option, `OMITTED`, or null for not given. */
  choices?: (string | null)[][];
  groups?: Groups;
  /** Everything that was set aside or assumed on the way. */
  notes: string[];
}

export interface Groups {
  column: string;
  focal: string;
  reference: string[];
  /** One for each student; null for one in neither group. */
  members: ("reference" | "focal" | null)[];
}

/** How to read the file, as typed on the command line. Lists are separated by commas. */
export interface ReadOptions {
  key?: string;
  items?: string;
  ignore?: string;
  omitted?: string;
  notGiven?: string;
  blankIsWrong?: boolean;
  group?: string;
  focal?: string;
  reference?: string;
}

/** A fault in the file. A plain `UserError` is a fault in the options. */
export class FileFault extends UserError {
  constructor(
    readonly where: string,
    message: string,
  ) {
    super("unreadable_responses", message);
  }
}
