// Which items, and which version, some words name.

const byNumber =
  /\b(?:item|question|q|no\.|number)(?: ?#? ?(?=\d)| #?(?=\S*[\d_:-]))([^\s,;?!'"]*[^\s,;?!.:'"])|#(\d+)/gi;
/** "M4-03", but not "v2", "g4" or a model's or a mix's name, which follow other words. */
const byId =
  /\b(?:on|for|of|is) (?!(?:v|g|gr|grade|q|item)\.?\d+\b)([a-z]+(?:\d+[-_.][\w-]*\d|[-_]?\d+)[a-z]?)(?![\w-]|\.\w)/gi;
const versionWords = /\b(?:version ?|v)(\d+)\b|\b(?:original|first version)\b/gi;

export function itemsNamed(text: string): string[] {
  const names = [byNumber, byId].flatMap((pattern) =>
    [...text.matchAll(pattern)].flatMap((match) => match.slice(1).find(Boolean) ?? []),
  );
  return [...new Set(names)];
}

export function versionNamed(text: string): number | undefined {
  const [match] = text.matchAll(versionWords);
  return match && Number(match[1] ?? 1);
}

export const withoutNames = (text: string): string => text.replace(byNumber, " ").replace(versionWords, " ");
