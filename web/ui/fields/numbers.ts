const plain = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const grouped = /^[+-]?[1-9]\d{0,2}([,.' ])\d{3}(\1\d{3})*([.,]\d*)?$/;

const tidy = (text: string) => text.normalize("NFKC").trim().replace("−", "-").replaceAll("’", "'");
const readPlain = (text: string) => (plain.test(text) ? Number(text) : NaN);

/**
 * NaN unless the text is one number. A comma before three digits parts thousands, and any other is
 * a decimal mark. One point parts thousands only where the number must be `whole`.
 */
export function readNumber(typed: string, whole = false): number {
  const text = tidy(typed);
  const [, mark, moreGroups, fraction] = grouped.exec(text) ?? [];
  const isDecimal = mark === "." && !whole && !moreGroups && !fraction;
  const digits = mark && !isDecimal && fraction?.[0] !== mark ? text.replaceAll(mark, "") : text;
  return readPlain(digits.replace(",", "."));
}

/** Moves the decimal point in the text, so that 0.7% is exactly the 0.007 that a file would hold. */
function shift(value: number, places: number): number {
  const [digits, exponent] = value.toExponential().split("e");
  return Number(`${digits}e${Number(exponent) + places}`);
}

export const toPercentage = (share: number): number => shift(share, 2);

/** As a share of 1. A percentage is at most 100, so a comma in one can only be a decimal mark. */
export function readPercent(typed: string): number {
  return shift(readPlain(tidy(typed).replace(",", ".").replace(/\s*%$/, "")), -2);
}

/** Whether more typing could still make a number of it, as with "-" and "1,20". */
export function isUnfinished(typed: string): boolean {
  return /^[+-]?([\d,.' ]*[,.' ]\d{0,2})?$/.test(tidy(typed));
}
