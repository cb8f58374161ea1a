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

export function tidy(cell: string): string {
  if (!/[^ -~]/.test(cell)) return cell.trim();
  return cell
    .normalize("NFC")
    .replace(/\r\n?/g, "\n")
    .replace(/[\0\u200b\ufeff]/g, "")
    .replace(/[\u00a0\u202f]/g, " ")
    .trim();
}

/** The key under which slips of typing agree: "CFO", "cfo" and "CFO." are one label. */
export const labelKey = (text: string): string =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\s+/g, " ")
    .replace(/(?<=[^.])\.$/, "");

/** What a program writes for someone who was given no arm, or several. */
const NO_ARM =
  /^(?:undefined|null|nil|nan|n\/a|unknown|unassigned|not (?:set|assigned)|no variant|multiple(?: variants| exposures)?|\[object object\]|\((?:not set|none|blank|empty|other|multiple|unknown|null)\)|\$\w+_\w+|\$multiple|__\w+__|\{\{\s*(?:variant|variation|arm|version)\w*\s*\}\}|\\n|[-–?]+)$/i;

/** Why rows with this label are left out, if it is no arm. `values` are its column's. */
export function reasonIfNoArm(name: string, values: string[]): string | undefined {
  const has = (pattern: RegExp) => values.some((value) => pattern.test(value));
  const isNoArm =
    NO_ARM.test(name) ||
    // A flag that is off gives "false" in place of a variant. "None" may be the control itself.
    (/^false$/i.test(name) && values.length > 2 && !has(/^true$/i)) ||
    (/^none$/i.test(name) && has(/^control$/i));
  return isNoArm ? `with ${quoted(name)} in place of an arm` : undefined;
}

/** One name for the cells of several columns. */
export const joinLabels = (names: string[]): string => names.filter(Boolean).join(" / ");
