/**
 * Uniform numbers in [0, 1), the same on every platform for a given seed (taken modulo 2³²). A Weyl sequence goes
 * through MurmurHash3's 32-bit finaliser, as in SplitMix: Steele, Lea & Flood (2014). Not for secrets.
 */
export function seededRandom(seed: number): () => number {
  // Mixing the seed first keeps the streams of evenly spaced seeds from overlapping in step.
  const state = Int32Array.of(mix(seed));
  return () => (mix((state[0] = (state[0] ?? 0) + 0x9e3779b9)) >>> 0) / 2 ** 32;
}

function mix(value: number): number {
  let bits = value | 0;
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}

/** A copy in random order, every order equally likely. Fisher–Yates, as given by Durstenfeld (1964). */
export function shuffled<T>(values: readonly T[], random: () => number): T[] {
  const result = [...values];
  for (let last = result.length - 1; last > 0; last--) {
    const pick = Math.floor(random() * (last + 1));
    [result[last], result[pick]] = [result[pick] as T, result[last] as T];
  }
  return result;
}
