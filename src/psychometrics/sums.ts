export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

/** Σ aᵢbᵢ over `length` neighbouring entries of each array. */
export function dot(a: Float64Array, aStart: number, b: Float64Array, bStart: number, length: number): number {
  let total = 0;
  for (let i = 0; i < length; i++) total += (a[aStart + i] ?? 0) * (b[bStart + i] ?? 0);
  return total;
}
