import { zipSync, strToU8 } from "fflate";
import { expect } from "vitest";
import { readResults } from "../../../lib/results/index.ts";

export const bytes = (text) => new TextEncoder().encode(text);

/** A file from its lines. */
export const file = (...lines) => bytes(lines.join("\n"));

/** Each row as "segment|arm sends/meetings/unsubscribes", with "+pending" if any are. */
export const brief = ({ rows }) =>
  rows.map(
    ({ segment, arm, sends, meetings, unsubscribes, pending }) =>
      `${segment}|${arm} ${sends}/${meetings}/${unsubscribes}${pending ? `+${pending}` : ""}`,
  );

export const leftOut = (account) =>
  Object.fromEntries(account.leftOut.map(({ reason, rows }) => [reason, rows]));

/** Reads a file, and checks what must hold of any results. */
export async function read(source, options) {
  const results = await readResults(source, options);
  for (const account of [results.receipt, results.receipt.bookings].filter(Boolean))
    expect(account.leftOut.reduce((sum, { rows }) => sum + rows, account.counted)).toBe(
      account.read,
    );
  for (const { sends, meetings, unsubscribes, pending } of results.rows) {
    expect(
      [sends, meetings, pending, unsubscribes ?? 0].every((n) => Number.isSafeInteger(n) && n >= 0),
    ).toBe(true);
    expect(meetings).toBeLessThanOrEqual(sends);
    expect(unsubscribes ?? 0).toBeLessThanOrEqual(sends + pending);
  }
  return results;
}

export const refusal = (source, options) =>
  readResults(source, options).then(
    (results) => expect.unreachable(`read as ${brief(results)}`),
    (error) => error,
  );

function cellXml(value, at) {
  if (value === null) return "";
  if (value instanceof Date) return `<c r="${at}" s="1"><v>${value / 86_400_000 + 25_569}</v></c>`;
  if (typeof value === "number") return `<c r="${at}"><v>${value}</v></c>`;
  if (typeof value === "boolean") return `<c r="${at}" t="b"><v>${Number(value)}</v></c>`;
  if (value.xml) return `<c r="${at}" ${value.attributes ?? ""}>${value.xml}</c>`;
  if (value.startsWith("#")) return `<c r="${at}" t="e"><v>${value}</v></c>`;
  return `<c r="${at}" t="inlineStr"><is><t>${value.replaceAll("&", "&amp;")}</t></is></c>`;
}

const rowXml = (cells, row) =>
  `<row r="${row + 1}">${cells.map((value, column) => cellXml(value, String.fromCharCode(65 + column) + (row + 1))).join("")}</row>`;

/**
 * An xlsx file. Each sheet is rows of cells, or the XML of its rows. `extra` has XML to put `after`
 * each sheet's rows and in the `book`, and `parts` to add or replace.
 */
export function workbook(sheets, { after = "", book = "", parts: added = {} } = {}) {
  const names = Object.keys(sheets);
  const relation = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const state = (name) => (name.startsWith("Hidden") ? "hidden" : "visible");
  const type = (name) => (name.startsWith("Chart") ? "chartsheet" : "worksheet");
  const parts = {
    "xl/workbook.xml": `<workbook xmlns:r="${relation}">${book}<sheets>${names.map((name, at) => `<sheet name="${name}" state="${state(name)}" sheetId="${at + 1}" r:id="s${at}"/>`).join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${names.map((name, at) => `<Relationship Id="s${at}" Type="${relation}/${type(name)}" Target="worksheets/sheet${at}.xml"/>`).join("")}</Relationships>`,
    "xl/styles.xml": `<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>`,
  };
  Object.values(sheets).forEach((rows, at) => {
    const xml = typeof rows === "string" ? rows : rows.map(rowXml).join("");
    parts[`xl/worksheets/sheet${at}.xml`] =
      `<worksheet><sheetData>${xml}</sheetData>${after}</worksheet>`;
  });
  const encoded = Object.entries({ ...parts, ...added }).map(([name, xml]) => [
    name,
    typeof xml === "string" ? strToU8(xml) : xml,
  ]);
  return zipSync(Object.fromEntries(encoded), { level: 1 });
}

/** Each row's "meetings/sends", pending people among the sends, under "segment|arm". */
export const counts = ({ rows }) =>
  Object.fromEntries(
    rows.map(({ segment, arm, sends, meetings, pending }) => [
      `${segment}|${arm}`,
      `${meetings}/${sends + pending}`,
    ]),
  );

/** Expects a question about `option`, and gives the counts under each of its answers. */
export async function answered(source, option, options = {}) {
  const question = await refusal(source, options);
  expect(question).toMatchObject({ name: "Question", option });
  const [key, inner] = option.split(".");
  const outcomes = {};
  for (const [at, { value }] of question.choices.entries()) {
    const answer = { [key]: inner ? { [inner]: value } : value };
    outcomes[inner ? at : value] = counts(await read(source, { ...options, ...answer }));
  }
  return outcomes;
}
