const EMOJI = new Map(
  Object.entries({
    "+1": "👍",
    bar_chart: "📊",
    bulb: "💡",
    eyes: "👀",
    heavy_check_mark: "✔️",
    hourglass: "⌛",
    hourglass_flowing_sand: "⏳",
    information_source: "ℹ️",
    large_blue_circle: "🔵",
    large_green_circle: "🟢",
    large_orange_circle: "🟠",
    large_yellow_circle: "🟡",
    mag: "🔍",
    memo: "📝",
    no_entry: "⛔",
    paperclip: "📎",
    question: "❓",
    red_circle: "🔴",
    warning: "⚠️",
    wave: "👋",
    white_check_mark: "✅",
    white_circle: "⚪",
    x: "❌",
  }),
);

/** Draws the few `:names:` that a bot is likely to use, and leaves the rest as typed. */
export function withEmoji(text: string): string {
  return text.replace(/:([\w+-]+):/g, (typed, name: string) => EMOJI.get(name) ?? typed);
}
