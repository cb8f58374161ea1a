import { Question } from "./errors.ts";
import { limits } from "./limits.ts";
import type { Scanner } from "./scanner.ts";
import type { DecimalMark } from "./types.ts";
import { figure, quoted } from "./words.ts";

/** One mark before three digits: a thousands separator in some countries, a decimal in others. */
const AMBIGUOUS = /^[1-9]\d{0,2}([.,])\d{3}$/;
const FORMS: Record<DecimalMark, RegExp> = {
  ".": /^[+-]?(?:\d+|[1-9]\d{0,2}(?:[, '’]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d*)?(?:e[+-]?\d+)?$/i,
  ",": /^[+-]?(?:\d+|[1-9]\d{0,2}(?:[. '’]\d{3})+)(?:,\d*)?(?:e[+-]?\d+)?$/i,
};

const tidy = (text: string) => text.normalize("NFKC").trim().replace("−", "-");

function valueWith(text: string, mark: DecimalMark): number {
  if (!FORMS[mark].test(text)) return NaN;
  return Number(text.replace(mark === "." ? /[, '’]/g : /[. '’]/g, "").replace(",", "."));
}

/** A cell's value under whichever decimal mark it fits, or NaN. Good enough to tell a column's kind. */
export function roughNumber(cell: string): number {
  const text = tidy(cell);
  const value = valueWith(text, ".");
  return Number.isNaN(value) ? valueWith(text, ",") : value;
}

export const isMissing = (text: string): boolean =>
  /^(?:|n\/?a|null|none|unknown|[-–—]+|\\N)$/i.test(text.trim());

/** The cell's value if it is nothing but up to 12 digits, and otherwise -1. */
export function plainDigits(row: Scanner, column: number): number {
  const start = row.starts[column] ?? 0;
  const end = row.ends[column] ?? 0;
  if (end === start || end - start > 12) return -1;
  let value = 0;
  for (let at = start; at < end; at++) {
    const digit = (row.bytes[at] ?? 0) - 48;
    if (digit < 0 || digit > 9) return -1;
    value = value * 10 + digit;
  }
  return value;
}

/** The decimal mark that the cells prove, as "2,5 %" or "1,234,567" does, if they all agree. */
function provenMark(sample: string[][]): DecimalMark | undefined {
  const marks = new Set<DecimalMark>();
  for (const cell of sample.flat()) {
    if (cell.length > 30) continue;
    const text = tidy(cell.replace(/[%\p{Sc}]/gu, ""));
    const [point, comma] = [FORMS["."].test(text), FORMS[","].test(text)];
    if (point !== comma) marks.add(point ? "." : ",");
  }
  return marks.size === 1 ? [...marks][0] : undefined;
}

/** Reads whole numbers however a spreadsheet writes them. */
export class Counts {
  private mark: DecimalMark | undefined;
  private readonly sample: string[][];
  private readonly delimiter: string;

  constructor(sheet: { sample: string[][]; delimiter: string }, mark?: DecimalMark) {
    this.sample = sheet.sample;
    this.delimiter = sheet.delimiter;
    this.mark = mark;
  }

  /** The count, or what is wrong with the cell. */
  read(row: Scanner, column: number): number | string {
    const digits = plainDigits(row, column);
    if (digits >= 0) return digits;
    const text = tidy(row.text(column));
    if (text === "") return "is empty; write 0 if there were none";
    const value = AMBIGUOUS.test(text)
      ? valueWith(text, (this.mark ??= provenMark(this.sample) ?? this.usualMark(text, row.line)))
      : roughNumber(text);
    const cell = `is ${quoted(text)}`;
    if (text.endsWith("%")) return `${cell}, a rate where a count is needed`;
    if (Number.isNaN(value)) return `${cell}, which is not a number`;
    if (value < 0) return `${cell}, and a count cannot be negative`;
    if (value > limits.count) return `${cell}, over the limit of ${figure(limits.count)}`;
    if (!Number.isInteger(value))
      return `${cell}, a rate or fraction where a whole count is needed`;
    return Math.abs(value);
  }

  /**
   * Spreadsheets separate cells by semicolons where the decimal mark is a comma. That settles it
   * only if the other reading would be no count at all, or would need the delimiter as its mark.
   */
  private usualMark(text: string, line: number): DecimalMark {
    const usual = this.delimiter === ";" ? "," : ".";
    const fitsUsual = !text.includes(usual);
    if (fitsUsual && (!text.endsWith("000") || text.includes(this.delimiter))) return usual;
    const choices = ([".", ","] as const).map((mark) => ({
      value: mark,
      label: text.includes(mark)
        ? `${valueWith(text, mark)} (the mark is a decimal)`
        : `${valueWith(text, mark)} (the mark separates thousands)`,
    }));
    throw new Question(
      `Line ${line} has the number ${quoted(text)}, which is ambiguous. How much is it?`,
      "decimalMark",
      choices,
    );
  }
}
