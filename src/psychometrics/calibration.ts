// A straight line from simulated to real percent correct on the logit scale, judged only by items left out of its fit.
import type { Interval } from "./proportion.js";
import { mean } from "./sums.js";

/** Both in percent. */
export interface Pair {
  simulated: number;
  observed: number;
}

export interface Prediction {
  percent: number;
  /** 80%. */
  interval: Interval;
}

/** A real percent comes without its count, so it is smoothed as if of this many students. */
const assumedStudents = 100;

/** 0 and 100 are moved in by half a count. */
function logit(percent: number, students: number): number {
  const half = 0.5 / Math.max(students, 2);
  const rate = Math.min(Math.max(percent / 100, half), 1 - half);
  return Math.log(rate / (1 - rate));
}

const percentAt = (logOdds: number): number => 100 / (1 + Math.exp(-logOdds));

interface Point {
  x: number;
  y: number;
}

/** Least squares from running sums, so that leaving one point out takes no second pass. */
class Sums {
  private n = 0;
  private x = 0;
  private y = 0;
  private xx = 0;
  private xy = 0;

  add({ x, y }: Point, weight: 1 | -1 = 1): this {
    this.n += weight;
    this.x += weight * x;
    this.y += weight * y;
    this.xx += weight * x * x;
    this.xy += weight * x * y;
    return this;
  }

  without(point: Point): Sums {
    return Object.assign(new Sums(), this).add(point, -1);
  }

  /** Never negative: a calibration moves the level, and does not turn the ranking round. */
  get slope(): number {
    const spread = this.xx - this.x ** 2 / this.n;
    return spread < 1e-9 ? 0 : Math.max((this.xy - (this.x * this.y) / this.n) / spread, 0);
  }

  at(x: number): number {
    return this.y / this.n + this.slope * (x - this.x / this.n);
  }
}

export class Curve {
  private readonly points: Point[];
  private readonly sums = new Sums();
  /** The size of each held-out residual, in logits, smallest first. */
  private readonly misses: number[];

  /** Needs four pairs or more. `students` is how many answers stand behind a simulated percent. */
  constructor(
    pairs: readonly Pair[],
    private readonly students: number,
  ) {
    if (pairs.length < 4) throw new RangeError("An 80% interval needs four pairs or more.");
    this.points = pairs.map(({ simulated, observed }) => ({
      x: logit(simulated, students),
      y: logit(observed, assumedStudents),
    }));
    for (const point of this.points) this.sums.add(point);
    this.misses = this.points
      .map((point) => Math.abs(point.y - this.sums.without(point).at(point.x)))
      .sort((a, b) => a - b);
  }

  get slope(): number {
    return this.sums.slope;
  }

  /** The interval is the jackknife's: the ⌈0.8(n + 1)⌉-th smallest miss, either way. `leaveOut` is a pair's index. */
  predict(simulated: number, leaveOut?: number): Prediction {
    const centre = this.centre(simulated, leaveOut);
    const reach = this.misses[Math.ceil((4 * (this.misses.length + 1)) / 5) - 1] ?? Infinity;
    return { percent: percentAt(centre), interval: [percentAt(centre - reach), percentAt(centre + reach)] };
  }

  /** The share of held-out misses, each taken both ways, after which a prediction would pass `test`. Never 0 or 1. */
  chanceOf(test: (percent: number) => boolean, simulated: number): number {
    const centre = this.centre(simulated);
    let passed = 0;
    for (const miss of this.misses)
      passed += Number(test(percentAt(centre - miss))) + Number(test(percentAt(centre + miss)));
    return (passed + 1) / (2 * this.misses.length + 2);
  }

  private centre(simulated: number, leaveOut = -1): number {
    const own = this.points[leaveOut];
    return (own ? this.sums.without(own) : this.sums).at(logit(simulated, this.students));
  }
}

/** Absolute errors, in points. */
export interface HeldOut {
  error: number;
  /** Of guessing the mean of the other pairs. */
  guessingError: number;
}

/** Each pair, as predicted from all the others. */
export function heldOutErrors(pairs: readonly Pair[], students: number): HeldOut[] {
  const curve = new Curve(pairs, students);
  const n = pairs.length;
  const total = n * mean(pairs.map(({ observed }) => observed));
  return pairs.map(({ simulated, observed }, index) => ({
    error: Math.abs(curve.predict(simulated, index).percent - observed),
    guessingError: Math.abs((total - observed) / (n - 1) - observed),
  }));
}

const mostFolds = 100;

export const covers = ([low, high]: Interval, percent: number): boolean =>
  low - 1e-9 <= percent && percent <= high + 1e-9;

/** Whether each pair falls in the interval of a curve that saw it neither in its line nor among its residuals. */
export function heldOutCoverage(pairs: readonly Pair[], students: number): boolean[] {
  const folds = Math.min(pairs.length, mostFolds);
  const curves = Array.from(
    { length: folds },
    (_, fold) =>
      new Curve(
        pairs.filter((_pair, index) => index % folds !== fold),
        students,
      ),
  );
  return pairs.map(({ simulated, observed }, index) => {
    const { interval } = curves[index % folds]?.predict(simulated) ?? {};
    // A real 0 or 100 is judged as it was fitted, since no interval on the logit scale reaches either.
    return !!interval && covers(interval, percentAt(logit(observed, assumedStudents)));
  });
}
