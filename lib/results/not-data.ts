// The rows that people and tools put among the data.
import { isAddress } from "./cells.ts";
import { filled } from "./header-row.ts";

const TOTAL_WORDS =
  "(?:grand |sub ?-?)?totals?|sum|summe|gesamt(?:summe|ergebnis)?|insgesamt|totale|totaal|total général|overall|合計|合计|итого";
/** "Total" or "Total (9 rows):", but not "Total cost of ownership". */
export const TOTAL = new RegExp(`^[*_ ]*(?:${TOTAL_WORDS})(?: ?\\(.*\\))?[*_ :.]*$`, "i");
/** "CFO total" or "All variants": a total only if the rest of the row bears it out. */
export const TOTAL_LIKE = new RegExp(
  `(?:^| )(?:${TOTAL_WORDS}|ergebnis|all|average|everyone|combined)(?:[ :]|$)`,
  "i",
);

export function repeatsHeader(cells: string[], header: string[]): boolean {
  const plain = (text = "") => text.trim().toLowerCase();
  // A repeated name is numbered in the header, as "Sent (2)".
  return (
    cells.every((cell, column) => plain(header[column]).startsWith(plain(cell))) &&
    filled(cells).length > 1 &&
    cells.some((cell, column) => plain(cell) === plain(header[column]))
  );
}

/** A title, a footer or a remark: one cell of words in a wider table. */
export function isNote(cells: string[], header: string[]): boolean {
  const [text, other] = filled(cells);
  return (
    other === undefined && header.length > 1 && /\D/.test(text ?? "") && !isAddress(text ?? "")
  );
}

/** `arm` is undefined where no column holds it. */
export function isTotal(cells: string[], segment: string, arm: string | undefined): boolean {
  if (TOTAL.test(segment) || TOTAL.test(arm ?? "") || TOTAL.test(cells[0]?.trim() ?? ""))
    return true;
  if (arm) return false;
  return cells.some(
    (cell) => (arm === "" ? TOTAL_LIKE : TOTAL).test(cell.trim()) || TOTAL.test(cell.trim()),
  );
}
