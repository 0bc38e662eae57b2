import { expect, test } from "vitest";
import { readMrkdwn } from "../../src/playground/browser/mrkdwn.js";
import { words } from "./support.js";

const text = (text: string, style?: object) => ({ type: "text", text, style });

test.each<[string, object[]]>([
  [
    "*a _b_*, ~c~",
    [text("a ", { bold: true }), text("b", { bold: true, italic: true }), text(", "), text("c", { strike: true })],
  ],
  ["`*a* &lt;`", [text("*a* <", { code: true })]],
  ["2*3*4, x_1_y, * a *, ____", [text("2*3*4, x_1_y, * a *, ____")]],
  ["&lt;@U1&gt; &amp;lt;", [text("<@U1> &lt;")]],
  [":warning: 3:4:5", [text("⚠️ 3:4:5")]],
  ["<https://example.com/a_b_?c&amp;d|docs>", [{ type: "link", url: "https://example.com/a_b_?c&d", text: "docs" }]],
  [
    "<@U1><!here>",
    [
      { type: "user", user_id: "U1" },
      { type: "broadcast", range: "here" },
    ],
  ],
  ["<!date^0^{date}|1 January>", [text("1 January")]],
  ["<javascript:a|b>", [text("<javascript:a|b>")]],
])("the line %s", (line, elements) => {
  expect(readMrkdwn(line)).toEqual([{ type: "rich_text_section", elements }]);
});

test("quoted lines and fenced code stand apart", () => {
  expect(readMrkdwn("a\n&gt; b\n> c\nd\n```\n*e*\n```")).toEqual([
    words("a\n"),
    { ...words("b\nc\n"), type: "rich_text_quote" },
    words("d"),
    { ...words("*e*"), type: "rich_text_preformatted" },
  ]);
});
