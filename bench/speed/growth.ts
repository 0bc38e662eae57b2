import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { command, concurrency, newFolder, newItems, settings, start, timed, whole, type Row } from "./rig.js";

const tellPeak = `data:text/javascript,process.on("exit", () => console.error("peak", process.resourceUsage().maxRSS))`;

/** The built command, from its start to the last byte of its report. */
async function estimateFile(count: number): Promise<{ seconds: number; megabytes: number }> {
  const home = newFolder();
  const file = join(home, "items.json");
  writeFileSync(file, JSON.stringify(newItems(count)));
  const args = ["--import", tellPeak, command, "estimate", file, "--no-names", "--no-review", "--yes", "--json"];
  let [report, said] = ["", ""];
  const { seconds } = await timed(async () => {
    const child = start(process.execPath, args, {
      ...settings,
      ITEMPILOT_HOME: home,
      ITEMPILOT_CONCURRENCY: concurrency,
    });
    [report, said] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  });
  const { items } = JSON.parse(report) as { items: { answered: number }[] };
  if (items.filter(({ answered }) => answered === 100).length !== count)
    throw new Error(`Some items were lost. ${said}`);
  return { seconds, megabytes: (Number(/peak (\d+)/.exec(said)?.[1]) * 1024) / 1e6 };
}

export async function growth(items: number): Promise<Row[]> {
  const [small, large] = [await estimateFile(items / 10), await estimateFile(items)];
  const times = large.seconds / small.seconds;
  return [
    {
      what: `${whole(items)} items against ${items / 10}`,
      measured: `${large.seconds.toFixed(0)} s, ${times.toFixed(1)} × ${small.seconds.toFixed(1)} s`,
      target: "11 ×",
      met: times <= 11,
    },
    {
      what: `Peak memory for ${whole(items)} items`,
      measured: `${large.megabytes.toFixed(0)} MB; ${small.megabytes.toFixed(0)} MB for ${items / 10}`,
      target: "500 MB",
      met: large.megabytes < 500,
    },
  ];
}
