// Speed against a scripted endpoint: see docs/benchmarks.md. Usage: npm run bench [-- --quick] [PART…]
import { cpus, loadavg } from "node:os";
import { growth } from "./speed/growth.js";
import { overtaking } from "./speed/overtaking.js";
import { throughput } from "./speed/throughput.js";
import { workers } from "./speed/workers.js";

const quick = process.argv.includes("--quick");
const parts = {
  throughput: () => throughput(quick ? 8 : 24),
  overtaking,
  growth: () => growth(quick ? 500 : 5000),
  workers: () => workers(quick ? 3 : 8),
};
const asked = process.argv.slice(2).filter((word) => word !== "--quick");
if (asked.some((name) => !(name in parts))) {
  console.error(`The parts are: ${Object.keys(parts).join(", ")}.`);
  process.exit(2);
}

const load = loadavg()[0]?.toFixed(1) ?? "?";
console.log(
  `${cpus().length} × ${cpus()[0]?.model ?? "?"}, Node ${process.version}, load average ${load} at the start\n`,
);
console.log("| What | Measured | Target |\n| --- | --- | --- |");
for (const [name, part] of Object.entries(parts)) {
  if (asked.length && !asked.includes(name)) continue;
  for (const { what, measured, target, met } of await part())
    console.log(`| ${what} | ${measured} | ${target ? `${target}: ${met ? "met" : "missed"}` : ""} |`);
}
process.exit(0);
