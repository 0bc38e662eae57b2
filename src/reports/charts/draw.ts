import { createRequire } from "node:module";
import { setTimeout as sleep } from "node:timers/promises";
import { createCanvas, GlobalFonts } from "@napi-rs/canvas";
import type * as chartJs from "chart.js";
import type { Plugin } from "chart.js";
import quickChart from "quickchart-js";
import { chartWidth, type ChartSpec } from "./chart.js";

const require = createRequire(import.meta.url);
// The labels plugin is CommonJS, and misplaces its labels unless it finds the same copy of Chart.js.
const { Chart, registerables } = require("chart.js") as typeof chartJs;
// A bare machine has no fonts, and text would vanish without a word.
GlobalFonts.registerFromPath(require.resolve("dejavu-fonts-ttf/ttf/DejaVuSans.ttf"), "DejaVu Sans");
GlobalFonts.registerFromPath(require.resolve("dejavu-fonts-ttf/ttf/DejaVuSans-Bold.ttf"), "DejaVu Sans Bold");

const whiteGround: Plugin = {
  id: "whiteGround",
  beforeDraw({ ctx, width, height }) {
    Object.assign(ctx as object, { fillStyle: "#fff" });
    (ctx as { fillRect(...box: number[]): void }).fillRect(0, 0, width, height);
  },
};
Chart.register(...registerables, whiteGround, require("chartjs-plugin-datalabels") as Plugin);

// Its types describe CommonJS, where the class is under `default`; the module that Node loads exports the class itself.
const QuickChart = quickChart as unknown as typeof quickChart.default;

const pixelRatio = 2;
const quickChartWaitMs = 20_000;

/** Gives a PNG. */
export type DrawChart = (spec: ChartSpec) => Promise<Buffer>;

/** Draws here, unless a QuickChart server is named: results on unreleased items should stay with the team. */
export function chartDrawer(quickChartUrl: string | undefined, onFallback: (error: unknown) => void): DrawChart {
  if (!quickChartUrl) return drawHere;
  return (spec) =>
    drawThrough(new URL(quickChartUrl), spec).catch((error: unknown) => {
      onFallback(error);
      return drawHere(spec);
    });
}

async function drawHere({ config, height }: ChartSpec): Promise<Buffer> {
  const canvas = createCanvas(chartWidth, height);
  const { options, ...rest } = structuredClone(config);
  const chart = new Chart(canvas, {
    ...rest,
    options: { ...options, devicePixelRatio: pixelRatio },
  });
  try {
    return await canvas.encode("png");
  } finally {
    chart.destroy();
  }
}

async function drawThrough(url: URL, { config, height }: ChartSpec): Promise<Buffer> {
  const chart = new QuickChart()
    .setScheme(url.protocol.slice(0, -1))
    .setHost(url.host + url.pathname.replace(/(?:\/chart)?\/*$/, ""))
    .setVersion("4")
    .setConfig(JSON.stringify(config))
    .setWidth(chartWidth)
    .setHeight(height)
    .setDevicePixelRatio(pixelRatio);
  const image = await Promise.race([chart.toBinary(), sleep(quickChartWaitMs, undefined, { ref: false })]);
  if (image?.subarray(1, 4).toString() !== "PNG") throw new Error("QuickChart sent no PNG");
  return image;
}
