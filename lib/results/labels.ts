import type { Label } from "../../bindings/types/counting.ts";
import { isAddress } from "./cells.ts";
import { limits } from "./limits.ts";
import { figure, quoted } from "./words.ts";

const TOTAL_WORDS =
  "(?:grand |sub ?-?)?totals?|sum|summe|gesamt(?:summe|ergebnis)?|insgesamt|totale|totaal|total général|overall|合計|合计|итого";
/** "Total" or "Total (9 rows):", but not "Total cost of ownership". */
export const TOTAL = new RegExp(`^[*_ ]*(?:${TOTAL_WORDS})(?: ?\\(.*\\))?[*_ :.]*$`, "i");
/** "CFO total" or "All variants": a total only if the rest of the row bears it out. */
export const TOTAL_LIKE = new RegExp(
  `(?:^| )(?:${TOTAL_WORDS}|ergebnis|all|average|everyone|combined)(?:[ :]|$)`,
  "i",
);

function faultIn(text: string): string | undefined {
  if (text.length > limits.labelLength)
    return `is longer than the limit of ${figure(limits.labelLength)} characters`;
  if (/^#(?:N\/A|[A-Z/0]+[!?])$/.test(text)) return `is ${quoted(text)}, a spreadsheet's error`;
  return isAddress(text) ? "is an address, and addresses are never kept" : undefined;
}

const tidy = (cell: string) =>
  cell
    .normalize("NFC")
    .replace(/\r\n?/g, "\n")
    .replace(/[\0\u200b\ufeff]/g, "")
    .replace(/[\u00a0\u202f]/g, " ")
    .trim();

/** The key under which slips of typing agree: "CFO", "cfo" and "CFO." are one label. */
export const labelKey = (text: string): string =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\s+/g, " ")
    .replace(/(?<=[^.])\.$/, "");

/** With `exact`, capitals and punctuation tell labels apart. */
export function labelOf(cell: string, exact: boolean, header?: string): Label {
  const name = tidy(cell);
  const suspect = name === "" || name === header || TOTAL.test(name) || TOTAL_LIKE.test(name);
  return { name, key: exact ? name : labelKey(name), suspect, fault: faultIn(name) };
}

/** Recognises the rows that people and tools put among the data. A label with no column is undefined. */
export function notData(
  header: string[],
  row: string[],
  segment: string | undefined,
  arm: string | undefined,
): string | null {
  const cells = row.map((cell) => cell.trim());
  const filled = cells.filter(Boolean);
  if (
    filled.length > 1 &&
    cells.every((cell, column) => !cell || header[column]?.startsWith(cell)) &&
    filled.some((cell) => header.includes(cell))
  )
    return "header";
  if (TOTAL.test(arm ?? "") || TOTAL.test(segment ?? "")) return "total";
  if (filled.some((cell) => TOTAL.test(cell) || (arm === "" && TOTAL_LIKE.test(cell))))
    if (!arm || TOTAL.test(cells[0] ?? "")) return "total";
  return filled.length === 1 && header.length > 1 && /\D/.test(filled[0] ?? "") ? "note" : null;
}
