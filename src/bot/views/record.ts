import { count } from "../../common/words.js";
import { versionLines, versionTitle, type Version } from "../../reports/record.js";
import { askButton, bullets, buttonRow, header, line, paragraph, rich, small, words, type View } from "./blocks.js";
import { itemQuote } from "./item.js";

const mostShown = 8;
const mostLines = 10;

/** A thread summed up: its versions, with their figures, flags and decisions. */
export function recordView(versions: Version[], batch: string | undefined, about: string): View {
  const title = `For the record: ${count(versions.length, "version")} reviewed`;
  const shown = versions.slice(-mostShown).map((version) => ({ version, lines: versionLines(version) }));
  const cut = versions.length > mostShown || shown.some(({ lines }) => lines.length > mostLines);
  return {
    text: [title, ...versions.map(versionTitle)].join("\n"),
    blocks: [
      header(title),
      ...(batch ? [paragraph(`The batch: ${batch}`)] : []),
      ...shown.map(({ version, lines }) =>
        rich(
          line(words(versionTitle(version), { bold: true })),
          itemQuote(version.item),
          bullets(lines.length ? lines.slice(-mostLines) : ["No result."]),
        ),
      ),
      ...(cut ? [small("This is the latest part. The download has the whole record.")] : []),
      buttonRow(askButton("Download", "download", about, { kind: "download" })),
    ],
  };
}
