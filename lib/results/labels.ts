import { isAddress } from "./address.ts";
import { CellCache } from "./cell-cache.ts";
import { ResultsError } from "./errors.ts";
import { COPY } from "./headers.ts";
import { limits } from "./limits.ts";
import type { Profile } from "./profile.ts";
import type { Scanner } from "./scanner.ts";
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

/** One way in which a file writes an arm or a segment. */
export interface Spelling {
  text: string;
  /** Shared by the spellings of one label. */
  id: number;
  uses: number;
  /** Whether a row with this label needs a closer look before it is counted. */
  odd: boolean;
  fault: string | undefined;
}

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

/** The arms or the segments of a file, each with a small whole number for an id. */
export class Labels {
  private readonly spellings = new Map<string, Spelling>();
  private readonly ids = new Map<string, number>();
  private readonly byId: Spelling[][] = [];
  private readonly cache = new CellCache((cell) => this.spelling(tidy(cell)));
  private readonly column: Profile | undefined;
  private readonly fixed: Spelling | undefined;
  private readonly exact: boolean;

  /** Without a column, every row has the label `fixed`. */
  constructor(column: Profile | undefined, fixed: string) {
    this.column = column;
    this.exact = COPY.test(column?.name ?? "");
    this.fixed = column ? undefined : { ...this.spelling(tidy(fixed)), odd: false };
  }

  read(row: Scanner): Spelling {
    const spelling = this.fixed ?? this.cache.read(row, this.column?.index ?? 0);
    spelling.uses++;
    return spelling;
  }

  /** The label as it is most often written. */
  name(id: number): string {
    return (this.byId[id] ?? []).reduce((best, next) => (next.uses > best.uses ? next : best)).text;
  }

  /** The labels that were written in several ways. */
  get respelt(): string[][] {
    return this.byId.filter(({ length }) => length > 1).map((all) => all.map(({ text }) => text));
  }

  spelling(text: string): Spelling {
    let spelling = this.spellings.get(text);
    if (spelling) return spelling;
    const key = this.exact ? text : labelKey(text);
    const id = this.ids.get(key) ?? this.ids.size;
    const fault = faultIn(text);
    const odd =
      text === "" || text === this.column?.header || TOTAL.test(text) || TOTAL_LIKE.test(text);
    spelling = { text, id, uses: 0, odd, fault };
    this.ids.set(key, id);
    this.spellings.set(text, spelling);
    (this.byId[id] ??= []).push(spelling);
    if (this.spellings.size > limits.groups + 1) throw tooManyGroups();
    return spelling;
  }
}

export const tooManyGroups = (): ResultsError =>
  new ResultsError(
    `The file has more than the limit of ${figure(limits.groups)} pairs of segment and arm. Check that the right columns are chosen.`,
  );
