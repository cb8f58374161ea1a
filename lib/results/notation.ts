// Which way round a file writes its dates, and with which decimal mark, where a cell leaves it open.
import type { DateOrder, DecimalMark } from "../../bindings/types/counting.ts";
import { readings, roughNumber } from "./cells.ts";
import { DAY_MS } from "./days.ts";
import { Question } from "./errors.ts";
import type { Sheet } from "./sheet.ts";
import { quoted } from "./words.ts";

interface Cell {
  text: string;
  line: number;
}

const MARKS = [".", ","] as const;
const ORDERS = ["day-first", "month-first"] as const;

/** The reading that every telling cell of the sample needs, if they agree. */
function proven<Reading>(sheet: Sheet, fitting: (cell: string) => Reading[]): Reading | undefined {
  const telling = [...new Set(sheet.sample.flat())]
    .filter((cell) => cell.length <= 80)
    .map(fitting)
    .filter(({ length }) => length === 1);
  const [only, other] = new Set(telling.flat());
  return other === undefined ? only : undefined;
}

/** From a date such as 25/11/2026 in any column, or else from the user. */
export function dateOrderOf(sheet: Sheet, { text, line }: Cell): DateOrder {
  const order = proven(sheet, (cell) => ORDERS.filter((each) => readings(cell)[each] >= 0));
  if (order) return order;
  const format = new Intl.DateTimeFormat("en-GB", { dateStyle: "long", timeZone: "UTC" });
  throw new Question(
    `Line ${line} has the date ${quoted(text)}, which is ambiguous. Which day is it?`,
    "dateOrder",
    ORDERS.map((value) => ({ value, label: format.format(readings(text)[value] * DAY_MS) })),
  );
}

/** From a cell such as "2,5 %" or "1,234,567", from the delimiter, or else from the user. */
export function decimalMarkOf(sheet: Sheet, cell: Cell): DecimalMark {
  const mark = proven(sheet, (other) =>
    MARKS.filter((each) => !Number.isNaN(roughNumber(other.replace(/[%\p{Sc}]/gu, ""), each))),
  );
  if (mark) return mark;
  // Spreadsheets separate cells by semicolons where the decimal mark is a comma. That settles it
  // only if the other reading would be no count at all, or would need the delimiter as its mark.
  const text = cell.text.normalize("NFKC").trim();
  const usual = sheet.delimiter === ";" ? "," : ".";
  if (!text.includes(usual) && (!text.endsWith("000") || text.includes(sheet.delimiter)))
    return usual;
  throw new Question(
    `Line ${cell.line} has the number ${quoted(text)}, which is ambiguous. How much is it?`,
    "decimalMark",
    MARKS.map((value) => ({
      value,
      label: `${roughNumber(text, value)} (the mark ${text.includes(value) ? "is a decimal" : "separates thousands"})`,
    })),
  );
}
