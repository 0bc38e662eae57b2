import type { ChartConfiguration } from "chart.js";

/** A chart as plain data. Its config holds no function, so that it can be drawn here or sent to QuickChart. */
export interface ChartSpec {
  /** A file name without its ending. */
  name: string;
  title: string;
  alt: string;
  height: number;
  config: ChartConfiguration;
}

/** Narrow, so that the text is still readable when a phone shrinks it. */
export const chartWidth = 640;

/** From Okabe and Ito's palette for colour-blind readers, with greys. Colour is never the only cue. */
export const colours = {
  main: "#0072b2",
  alert: "#d55e00",
  ink: "#1d1c1d",
  soft: "#616061",
  grid: "#ececec",
  band: "#dde7ee",
  others: ["#f3c46b", "#c9c9c9", "#e7b9d3", "#a9dccd", "#f5ee9e", "#b9dff5", "#e3d5c3", "#d4cdec", "#f0b79a"],
  series: ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#1d1c1d"],
};

export const fonts = {
  regular: (size: number): { family: string; size: number } => ({ family: "DejaVu Sans", size }),
  bold: (size: number): { family: string; size: number; weight: "normal" } => ({
    family: "DejaVu Sans Bold, DejaVu Sans",
    size,
    weight: "normal",
  }),
};

export function axis(title?: string, more: Record<string, unknown> = {}, ticks: Record<string, unknown> = {}): object {
  return {
    title: { display: title !== undefined, text: title, font: fonts.regular(14), color: colours.soft },
    ticks: { font: fonts.regular(14), color: colours.ink, ...ticks },
    grid: { color: colours.grid },
    ...more,
  };
}

interface Parts extends Omit<ChartSpec, "config"> {
  type: "bar" | "line" | "scatter";
  /** Lines under the title, each short enough for the width. */
  notes: string[];
  data: object;
  scales: Record<string, object>;
  horizontal?: boolean;
  legend?: boolean;
}

/** Puts a chart in the house style. */
export function chartSpec({ type, notes, data, scales, horizontal, legend = false, ...about }: Parts): ChartSpec {
  const options = {
    animation: false,
    responsive: false,
    indexAxis: horizontal ? "y" : "x",
    layout: { padding: { left: 12, right: 20, top: 4, bottom: 8 } },
    scales,
    plugins: {
      title: {
        display: true,
        text: about.title,
        align: "start",
        font: fonts.bold(18),
        color: colours.ink,
        padding: { top: 8, bottom: 4 },
      },
      subtitle: {
        display: true,
        text: notes,
        align: "start",
        font: fonts.regular(13),
        color: colours.soft,
        padding: { bottom: 12 },
      },
      legend: {
        display: legend,
        position: "bottom",
        labels: { font: fonts.regular(13), color: colours.ink, usePointStyle: true },
      },
      datalabels: { display: false },
    },
  };
  // Chart.js types each kind of chart apart, and has no type for a mix of bars and points with labelled data.
  return { ...about, config: { type, data, options } as unknown as ChartConfiguration };
}
