export type CsvCell = string | number | boolean | null | undefined;

/** A spreadsheet runs a cell that starts like this as a formula, in quotes or not. */
const formulaStart = /^(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;
/**
 * These start so too, but can call no function and name no cell or program: a number or a phone
 * number is only figures and marks, and a handle has no bracket, bar or operator. A handle that is
 * also a cell's name, as @A1 is, is not let through.
 */
const harmless =
  /^(?:-\d+(?:\.\d+)?|\+(?=(?:\D*\d){7}) ?\(?\d[\d ()./-]*(?:(?:x|ext\.?) ?\d+)?|@(?![a-z]{1,3}\d+$)\w+(?:\.\w+)*)$/i;

/** An empty cell for null. Text that could be taken for a formula gets an apostrophe in front. */
export function csvCell(cell: CsvCell): string {
  if (typeof cell !== "string") return String(cell ?? "");
  const text = formulaStart.test(cell) && !harmless.test(cell) ? `'${cell}` : cell;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** Rows as RFC 4180 lines, each with its line ending, so that parts can be joined. */
export function toCsv(rows: Iterable<readonly CsvCell[]>): string {
  let text = "";
  for (const row of rows) text += `${row.map(csvCell).join(",")}\r\n`;
  return text;
}

/** A file to download. Without the byte order mark, Excel would not read it as UTF-8. */
export function csvFile(...parts: BlobPart[]): Blob {
  return new Blob(["\ufeff", ...parts], { type: "text/csv;charset=utf-8" });
}
