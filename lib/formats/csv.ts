export type CsvCell = string | number | boolean | null | undefined;

/** A spreadsheet runs a cell that starts like this as a formula, in quotes or not. */
const formulaStart = /^(?:[\t\r\n]|\s*[=+\-@＝＋－＠])/;
const negativeNumber = /^-\d+(?:\.\d+)?$/;

/** An empty cell for null. Text that could be taken for a formula gets an apostrophe in front. */
export function csvCell(cell: CsvCell): string {
  if (typeof cell !== "string") return String(cell ?? "");
  const text = formulaStart.test(cell) && !negativeNumber.test(cell) ? `'${cell}` : cell;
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
