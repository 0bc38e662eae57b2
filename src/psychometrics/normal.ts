/** The standard normal's 97.5th percentile: the half-width, in standard errors, of a two-sided 95% interval. */
export const Z_95 = 1.959963984540054;
