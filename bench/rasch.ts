// Times the whole Rasch fit, standard errors and fit statistics included: npx tsx bench/rasch.ts
import { cpus } from "node:os";
import { seededRandom } from "../src/psychometrics/random.js";
import { rasch } from "../src/psychometrics/rasch.js";
import type { Score } from "../src/psychometrics/scores.js";

const STUDENTS = 1000;
const ITEMS = 200;
const REPEATS = 7;

function simulate(missing: number): Score[][] {
  const random = seededRandom(1);
  const normal = (): number => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const difficulties = Array.from({ length: ITEMS }, normal);
  return Array.from({ length: STUDENTS }, normal).map((ability) =>
    difficulties.map((b) => (random() < missing ? null : random() < 1 / (1 + Math.exp(b - ability)) ? 1 : 0)),
  );
}

function time(matrix: Score[][]): { wall: number; cpu: number; steps: number } {
  const [started, used] = [performance.now(), process.cpuUsage()];
  const { convergence } = rasch(matrix);
  const { user, system } = process.cpuUsage(used);
  if (!convergence.converged) throw new Error("The fit did not converge.");
  return { wall: (performance.now() - started) / 1e3, cpu: (user + system) / 1e6, steps: convergence.iterations };
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;
}

console.log(`${STUDENTS} students × ${ITEMS} items; ${cpus()[0]?.model ?? "unknown CPU"}; Node ${process.version}`);
for (const missing of [0, 0.02, 0.2]) {
  const matrix = simulate(missing);
  const first = time(matrix);
  const later = Array.from({ length: REPEATS }, () => time(matrix));
  const [wall, cpu] = [median(later.map((run) => run.wall)), median(later.map((run) => run.cpu))];
  console.log(
    `${missing * 100}% missing, ${first.steps} EM steps: first fit ${first.wall.toFixed(3)} s ` +
      `(CPU ${first.cpu.toFixed(3)} s), median of ${REPEATS} more ${wall.toFixed(3)} s (CPU ${cpu.toFixed(3)} s)`,
  );
}
