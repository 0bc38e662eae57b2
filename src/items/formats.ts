import { UserError } from "../common/user-error.js";
import type { Candidate } from "./candidate.js";
import { decodeText } from "./decode.js";
import { looksLikeJson, readJson } from "./exchange/json.js";
import { delimitedRows, findDelimiter } from "./tables/delimited.js";
import { noStemColumn, readTable } from "./tables/rows.js";
import { readText } from "./text/read-text.js";

export interface Found {
  candidates: Candidate[];
  request?: string;
}

export async function readAnyFile(name: string, bytes: Uint8Array): Promise<Found> {
  await Promise.resolve();
  const text = decodeText(bytes).replace(/&(lt|gt|amp);/g, (_, e: string) => ({ lt: "<", gt: ">" })[e] ?? "&");
  return readAnyText(text, { name });
}

export function readAnyText(text: string, { name = "", chat = false }): Found {
  if (looksLikeJson(text)) return { candidates: readJson(text) };
  const { delimiter, known } = findDelimiter(text);
  const named = /\.[ct]sv$/i.test(name);
  if (known > 1 || named) {
    const rows = delimitedRows(text, delimiter);
    const candidates = readTable(rows);
    if (!candidates) throw new UserError("no_stem_column", noStemColumn(rows));
    return { candidates };
  }
  return readText(text, { chat });
}
