import { isAddress } from "./cells.ts";
import { UNSAVED_FORMULA } from "./files/worksheet.ts";
import { limits } from "./limits.ts";
import { figure, quoted } from "./words.ts";

export function faultIn(text: string): string | undefined {
  if (text.length > limits.labelLength)
    return `is longer than the limit of ${figure(limits.labelLength)} characters`;
  if (text === UNSAVED_FORMULA) return "is a formula with no saved value";
  if (/^#(?:N\/A|[A-Z/0]+[!?])$/.test(text)) return `is ${quoted(text)}, a spreadsheet's error`;
  return isAddress(text) ? "is an address, and addresses are never kept" : undefined;
}

export const tidy = (cell: string): string =>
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

/** One name for the cells of several columns. */
export const joinLabels = (names: string[]): string => names.filter(Boolean).join(" / ");
