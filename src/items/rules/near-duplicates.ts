import { optionIndex, type Item } from "../item.js";

/** Jaccard similarity, |A ∩ B| / |A ∪ B|, from which two items with the same answer are near-duplicates. */
const alikeFrom = 0.7;
/** Bounds the work on an item, even in a bank made from one template. */
const mostComparisons = 32;

interface Profile {
  item: Item;
  /** The stem's pairs of neighbouring words, and the options, in any order. */
  features: Set<string>;
  /** Equal for items with the same passage and the same keyed answer. */
  family: number;
  /** Equal for items with the same passage, stem and options, whatever their keys. */
  wording: number;
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/\d+(?:[.,]\d+)*|\p{L}+|[^\s.,?!:;"'“”‘’]/gu) ?? [];
}

function profilesOf(items: readonly Item[]): Profile[] {
  const ids = new Map<string, number>();
  const idOf = (text: string): number => {
    if (!ids.has(text)) ids.set(text, ids.size);
    return ids.get(text) ?? 0;
  };
  return items.map((item) => {
    const words = wordsOf(item.stem);
    const options = (item.options ?? []).map((option) => wordsOf(option).join(" "));
    const sorted = options.toSorted().join("\n");
    // Without a key, the whole set of options stands for the answer; without those too, the stem does.
    const keyed = item.key && (item.options ? options[optionIndex(item.key)] : item.key);
    const answer = keyed ?? (sorted || words.join(" "));
    const passage = idOf(item.passage ?? "");
    return {
      item,
      features: new Set([...words.map((word, index) => `${words[index - 1] ?? ""} ${word}`), ...options]),
      family: idOf(`${passage}\n${answer}`),
      wording: idOf(`${passage}\n${words.join(" ")}\n${sorted}`),
    };
  });
}

function areAlike({ features: a }: Profile, { features: b }: Profile): boolean {
  const shared = [...a].filter((feature) => b.has(feature)).length;
  return shared / (a.size + b.size - shared) >= alikeFrom;
}

/**
 * Groups of items that say nearly the same and have the same answer, or say just the same. Alike sets must share one
 * of their rarest features (prefix filtering: Chaudhuri, Ganti & Kaushik 2006), so only those are looked up.
 */
export function nearDuplicates(items: readonly Item[]): Item[][] {
  const profiles = profilesOf(items);
  const uses = new Map<string, number>();
  for (const { features } of profiles) for (const feature of features) uses.set(feature, (uses.get(feature) ?? 0) + 1);
  const rarestFirst = (a: string, b: string): number => (uses.get(a) ?? 0) - (uses.get(b) ?? 0) || (a < b ? -1 : 1);

  const groups = new Map<Profile, Item[]>();
  const firstByWording = new Map<number, Profile>();
  const firstsByFeature = new Map<string, Profile[]>();
  for (const profile of profiles) {
    const { item, features, family, wording } = profile;
    const entries = [...features]
      .sort(rarestFirst)
      .slice(0, Math.floor((1 - alikeFrom) * features.size) + 1)
      .map((feature) => `${family} ${feature}`);
    const candidates = [...new Set(entries.flatMap((entry) => firstsByFeature.get(entry) ?? []))];
    const first =
      firstByWording.get(wording) ??
      candidates.slice(0, mostComparisons).find((other) => areAlike(profile, other)) ??
      profile;
    firstByWording.set(wording, first);
    if (first !== profile) {
      groups.get(first)?.push(item);
      continue;
    }
    groups.set(profile, [item]);
    for (const entry of entries)
      firstsByFeature.set(entry, [profile, ...(firstsByFeature.get(entry) ?? [])].slice(0, mostComparisons));
  }
  return [...groups.values()].filter((group) => group.length > 1);
}
