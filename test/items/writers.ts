import { strToU8, zipSync } from "fflate";
import Papa from "papaparse";
import { type Item, optionIndex, optionLetter } from "../../src/items/item.js";

export function escapeXml(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

export function zipOf(files: Record<string, string | Uint8Array>): Uint8Array {
  const entries = Object.entries(files).map(
    ([path, content]) => [path, typeof content === "string" ? strToU8(content) : content] as const,
  );
  return zipSync(Object.fromEntries(entries), { mtime: "2020-01-01" });
}

/** A Word file from the XML of its body, and of any other parts. */
export function docxOf(body: string, parts: Record<string, string> = {}): Uint8Array {
  return zipOf({ "word/document.xml": `<w:document><w:body>${body}</w:body></w:document>`, ...parts });
}

export function paragraph(text: string): string {
  return `<w:p><w:r><w:t>${escapeXml(text)}</w:t></w:r></w:p>`;
}

export function xlsxOf(rows: string[][]): Uint8Array {
  const relation = (type: string, target: string): string =>
    `<Relationships><Relationship Id="r1" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/${type}" Target="${target}"/></Relationships>`;
  const rowXml = (cells: string[], at: number): string =>
    `<row r="${at + 1}">${cells.map((text, column) => `<c r="${optionLetter(column)}${at + 1}" t="inlineStr"><is><t>${escapeXml(text)}</t></is></c>`).join("")}</row>`;
  return zipOf({
    "_rels/.rels": relation("officeDocument", "xl/workbook.xml"),
    "xl/_rels/workbook.xml.rels": relation("worksheet", "sheet.xml"),
    "xl/workbook.xml": '<workbook><sheets><sheet name="Items" sheetId="1" r:id="r1"/></sheets></workbook>',
    "xl/sheet.xml": `<worksheet><sheetData>${rows.map(rowXml).join("")}</sheetData></worksheet>`,
  });
}

/** A PDF from each page's drawing commands. The font /F is Helvetica, and /B is its bold. */
export function pdfOf(pages: string[]): Uint8Array {
  const font = (name: string): string => `<</Type/Font/Subtype/Type1/BaseFont/${name}/Encoding/WinAnsiEncoding>>`;
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, at) => `${5 + 2 * at} 0 R`).join(" ")}]>>`,
    font("Helvetica"),
    font("Helvetica-Bold"),
    ...pages.flatMap((commands, at) => [
      `<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R/B 4 0 R>>>>/Contents ${6 + 2 * at} 0 R>>`,
      `<</Length ${commands.length}>>\nstream\n${commands}\nendstream`,
    ]),
  ];
  let file = "%PDF-1.4\n";
  const offsets = objects.map((object, at) => {
    const offset = file.length;
    file += `${at + 1} 0 obj\n${object}\nendobj\n`;
    return `${String(offset).padStart(10, "0")} 00000 n \n`;
  });
  const size = objects.length + 1;
  const trailer = `trailer\n<</Size ${size}/Root 1 0 R>>\nstartxref\n${file.length}\n%%EOF`;
  return Buffer.from(`${file}xref\n0 ${size}\n0000000000 65535 f \n${offsets.join("")}${trailer}`, "latin1");
}

/** Lines down a PDF page, from `top` points above its foot. */
export function pdfText(lines: string[], { left = 72, top = 700, font = "/F 11" } = {}): string {
  return lines
    .map((line, at) => `BT ${font} Tf ${left} ${top - 14 * at} Td (${line.replace(/[()\\]/g, "\\$&")}) Tj ET\n`)
    .join("");
}

function linesOf({ stem, options = [], key = "" }: Item, at: number): string[] {
  return [
    `${at + 1}. ${stem}`,
    ...options.map((option, position) => `${optionLetter(position)}. ${option}`),
    `Answer: ${key}`,
  ];
}

function rowsOf(items: Item[]): string[][] {
  const letters = ["A", "B", "C", "D", "E"];
  return [
    ["Question", ...letters, "Key"],
    ...items.map(({ stem, options = [], key = "" }) => [stem, ...letters.map((_, at) => options[at] ?? ""), key]),
  ];
}

function giftOf({ stem, options, key = "" }: Item): string {
  const escape = (text: string): string => text.replace(/[~=#{}:\\]/g, "\\$&");
  const answers = options?.map((option, at) => `${at === optionIndex(key) ? "=" : "~"} ${escape(option)}`).join(" ");
  return `${escape(stem)} {${answers ?? `#${key}`}}`;
}

function moodleOf({ stem, options, key = "" }: Item): string {
  const answer = (text: string, right: boolean): string =>
    `<answer fraction="${right ? 100 : 0}" format="plain_text"><text>${escapeXml(text)}</text></answer>`;
  const answers = options?.map((option, at) => answer(option, at === optionIndex(key))).join("") ?? answer(key, true);
  return `<question type="${options ? "multichoice" : "numerical"}"><questiontext format="html"><text><![CDATA[<p>${escapeXml(stem)}</p>]]></text></questiontext>${answers}</question>`;
}

function qti1Of({ stem, options, key = "" }: Item): string {
  const material = (text: string): string =>
    `<material><mattext texttype="text/plain">${escapeXml(text)}</mattext></material>`;
  const choices = options?.map(
    (option, at) => `<response_label ident="${optionLetter(at)}">${material(option)}</response_label>`,
  );
  const response = choices
    ? `<response_lid><render_choice>${choices.join("")}</render_choice></response_lid>`
    : "<response_str><render_fib/></response_str>";
  return `<item><presentation>${material(stem)}${response}</presentation><resprocessing><respcondition><conditionvar><varequal>${key}</varequal></conditionvar><setvar>1</setvar></respcondition></resprocessing></item>`;
}

function qti2Of({ stem, options, key = "" }: Item): string {
  const choices = options?.map(
    (option, at) => `<simpleChoice identifier="${optionLetter(at)}">${escapeXml(option)}</simpleChoice>`,
  );
  const interaction = choices
    ? `<choiceInteraction>${choices.join("")}</choiceInteraction>`
    : "<p><textEntryInteraction/></p>";
  return `<assessmentItem><responseDeclaration><correctResponse><value>${key}</value></correctResponse></responseDeclaration><itemBody><p>${escapeXml(stem)}</p>${interaction}</itemBody></assessmentItem>`;
}

function inPages(lines: string[]): string[] {
  const perPage = 44;
  return Array.from({ length: Math.ceil(lines.length / perPage) }, (_, page) =>
    pdfText(lines.slice(page * perPage, (page + 1) * perPage)),
  );
}

/** Writes keyed items in each format, by a file name that suits it. */
export const writers: Record<string, (items: Item[]) => Uint8Array> = {
  "items.txt": (items) => strToU8(items.flatMap(linesOf).join("\n")),
  "items.csv": (items) => strToU8(Papa.unparse(rowsOf(items))),
  "items.xlsx": (items) => xlsxOf(rowsOf(items)),
  "items.docx": (items) => docxOf(items.flatMap(linesOf).map(paragraph).join("")),
  "items.pdf": (items) => pdfOf(inPages(items.flatMap(linesOf))),
  "items.json": (items) => strToU8(JSON.stringify(items, null, 2)),
  "items.jsonl": (items) => strToU8(items.map((item) => JSON.stringify(item)).join("\n")),
  "items.gift": (items) => strToU8(items.map(giftOf).join("\n\n")),
  "moodle.xml": (items) => strToU8(`<quiz>${items.map(moodleOf).join("\n")}</quiz>`),
  "qti-1.2.xml": (items) => strToU8(`<questestinterop>${items.map(qti1Of).join("\n")}</questestinterop>`),
  "qti-2.1.zip": (items) => zipOf(Object.fromEntries(items.map((item, at) => [`item${at}.xml`, qti2Of(item)]))),
};
