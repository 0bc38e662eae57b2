/** How R, SAS, SPSS and Excel write a missing value. */
const missingMarks = new Set(["NA", "N/A", "#N/A", "NAN", "NULL", "#NULL!", "."]);
const spelledOut: Record<string, string> = { TRUE: "T", FALSE: "F" };

/** One spelling for each response: " b " is B, "1.0" and "01" are 1, "True" is T. */
export function codeOf(cell: string): string {
  if (cell === "" || cell === "0" || cell === "1") return cell;
  const text = cell.trim().toUpperCase().replace(/^'/, "").replace("−", "-");
  return /^-?\d+(?:[.,]0{1,2}|\.0+)?$/.test(text) ? String(Number.parseInt(text, 10)) : (spelledOut[text] ?? text);
}

export function isMissingMark(code: string): boolean {
  return missingMarks.has(code);
}

export function isScore(code: string): boolean {
  return code === "0" || code === "1";
}

/** Options are labelled by one letter or one digit. */
export function kindOf(code: string): "letter" | "number" | undefined {
  if (/^[A-Z]$/.test(code)) return "letter";
  return /^\d$/.test(code) ? "number" : undefined;
}

/** The entries of a list typed with commas. */
export function entriesOf(list: string | undefined): string[] {
  return (list ?? "")
    .split(",")
    .map((entry) => entry.trim())
    .filter(Boolean);
}
