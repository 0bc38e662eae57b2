// Findings are written once, as blocks, for the terminal and the page.
import { html, table, type Html } from "../html.js";
import { columns, printable } from "../terminal.js";

/** A table's first row is its header. */
export type Block = string | { heading: string } | { warning: string } | { table: string[][] } | { code: string[] };

function linesOf(block: Block): string[] {
  if (typeof block === "string") return [block];
  if ("heading" in block) return ["", block.heading];
  if ("warning" in block) return [`⚠ ${block.warning}`];
  return ["", ...("table" in block ? columns(block.table) : block.code).map((line) => `  ${line}`), ""];
}

export function blocksText(blocks: Block[]): string {
  return printable(blocks.flatMap(linesOf));
}

export function blocksHtml(blocks: Block[]): Html[] {
  return blocks.map((block) => {
    if (typeof block === "string") return html`<p>${block}</p>`;
    if ("heading" in block) return html`<h2>${block.heading}</h2>`;
    if ("warning" in block) return html`<p class="flag">${block.warning}</p>`;
    if ("code" in block) return html`<pre>${block.code.join("\n")}</pre>`;
    const [header = [], ...rows] = block.table;
    return table(header, rows);
  });
}
