import { choicesOf, Question, ResultsError } from "./errors.ts";
import { Hash } from "./hash.ts";
import { findHeaderRow, namesOf, type HeaderRow } from "./header-row.ts";
import { limits } from "./limits.ts";
import { notUtf8, Scanner } from "./scanner.ts";
import type { Source } from "./types.ts";
import { figure, quoted } from "./words.ts";
import { isZip, readWorkbook } from "./xlsx.ts";

const CHUNK_BYTES = 1 << 20;
const SAMPLE_ROWS = 200;

const sizeOf = (source: Source) => (ArrayBuffer.isView(source) ? source.length : source.size);

async function bytesOf(source: Source, start: number, length: number): Promise<Uint8Array> {
  if (ArrayBuffer.isView(source)) return source.subarray(start, start + length);
  try {
    return new Uint8Array(await source.slice(start, start + length).arrayBuffer());
  } catch {
    throw new ResultsError("The file could not be read. It may have changed since it was chosen.");
  }
}

const withoutMark = (head: Uint8Array) =>
  head[0] === 0xef && head[1] === 0xbb && head[2] === 0xbf ? head.subarray(3) : head;

/** A table whose header and first rows are known, and whose rows can be streamed. */
export class Sheet {
  readonly header: string[];
  readonly headerLine: number;
  readonly delimiter: string;
  /** The first rows, each as long as the header. */
  readonly sample: string[][];
  /** Known once the rows have been scanned. */
  fingerprint = "";
  private readonly source: Source;
  private readonly headerRow: HeaderRow;

  constructor(source: Source, head: Uint8Array, headerRow: HeaderRow) {
    this.source = source;
    this.headerRow = headerRow;
    this.headerLine = headerRow.line;
    this.delimiter = headerRow.delimiter;
    const scanner = new Scanner(headerRow);
    scanner.feed(head, sizeOf(source) <= CHUNK_BYTES);
    const rows = [];
    while (rows.length < SAMPLE_ROWS && scanner.next())
      if (this.isData(scanner)) rows.push(scanner.cells());
    const lastFilled = (cells: string[]) => cells.findLastIndex((cell) => cell.trim() !== "");
    this.header = namesOf(headerRow, 1 + Math.max(...[headerRow.cells, ...rows].map(lastFilled)));
    this.sample = rows.map((cells) => this.header.map((_, column) => cells[column] ?? ""));
  }

  get size(): number {
    return sizeOf(this.source);
  }

  get isSampledWhole(): boolean {
    return this.size <= CHUNK_BYTES && this.sample.length < SAMPLE_ROWS;
  }

  /** Hands each row below the header to `take`, and yields the share of the bytes read so far. */
  async *scan(reader: { take(row: Scanner): void }): AsyncGenerator<number, void> {
    const scanner = new Scanner(this.headerRow);
    const hash = new Hash();
    for (let at = 0; at < this.size; at += CHUNK_BYTES) {
      const chunk = await bytesOf(this.source, at, CHUNK_BYTES);
      hash.add(chunk);
      scanner.feed(at === 0 ? withoutMark(chunk) : chunk, at + CHUNK_BYTES >= this.size);
      scanner.checkEncoding();
      this.drain(scanner, reader);
      yield (at + chunk.length) / this.size;
    }
    this.fingerprint = hash.toString();
  }

  /** What is wrong if a row has cells beyond the header's, which means that its columns have slipped. */
  overflow(row: Scanner): string | undefined {
    const width = this.headerRow.cells.length;
    if (row.count <= width || row.isBlankFrom(width)) return undefined;
    return `there are ${row.count} cells but the header has ${width}; a cell that holds ${JSON.stringify(this.delimiter)} needs quotes around it`;
  }

  /** The column with this name. Capitals and spaces may differ. */
  columnNamed(name: string, option: string): number {
    const loose = (text: string) => text.normalize("NFKC").trim().toLowerCase();
    const exact = this.header.indexOf(name);
    const column = exact >= 0 ? exact : this.header.map(loose).indexOf(loose(name));
    if (column >= 0) return column;
    throw new Question(
      `There is no column named ${quoted(name)}. Which is meant?`,
      option,
      choicesOf(this.header),
    );
  }

  private drain(scanner: Scanner, reader: { take(row: Scanner): void }): void {
    while (scanner.next()) if (this.isData(scanner)) reader.take(scanner);
  }

  private isData(row: Scanner): boolean {
    return row.line > this.headerLine && !row.isBlankFrom(0);
  }
}

interface SheetChoice {
  /** The workbook's sheet to open, and the option that names it. */
  sheet?: string | undefined;
  option?: string;
  /** Headers that the user gave, which help to find the header row. */
  named?: string[];
}

const emptyFile = () => new ResultsError("The file is empty.");

/** Opens CSV, TSV or xlsx, whichever the bytes are. */
export async function openSheet(source: Source, choice: SheetChoice = {}): Promise<Sheet> {
  const head = withoutMark(await bytesOf(source, 0, CHUNK_BYTES));
  if (isZip(head)) return openWorkbook(source, choice);
  // UTF-16 without a byte-order mark passes for UTF-8 that is half NULs.
  if (head.subarray(0, 4).includes(0)) throw notUtf8();
  const whole = sizeOf(source) <= CHUNK_BYTES;
  const headerRow = findHeaderRow(head, whole, false, choice.named ?? []);
  if (headerRow) return new Sheet(source, head, headerRow);
  if (whole) throw emptyFile();
  throw new ResultsError(`There is no header row in the first ${figure(CHUNK_BYTES)} bytes.`);
}

async function openWorkbook(source: Source, choice: SheetChoice): Promise<Sheet> {
  // A workbook larger than this cannot be within the limit once unpacked, pictures aside.
  if (sizeOf(source) > limits.unpackedBytes)
    throw new ResultsError(`A workbook can be at most ${figure(limits.unpackedBytes / 1e6)} MB.`);
  const sheets = (await readWorkbook(await bytesOf(source, 0, sizeOf(source)))).flatMap(
    ({ name, csv }) => {
      const head = csv.subarray(0, CHUNK_BYTES);
      const headerRow = findHeaderRow(head, head.length === csv.length, true, choice.named ?? []);
      return headerRow ? [{ name, csv, head, headerRow }] : [];
    },
  );
  if (sheets.length === 0) throw emptyFile();
  const likely = sheets.filter(({ headerRow }) => headerRow.score >= 2);
  const candidates = likely.length > 0 ? likely : sheets;
  const [chosen, other] =
    choice.sheet === undefined ? candidates : sheets.filter(({ name }) => name === choice.sheet);
  if (chosen && !other) return new Sheet(chosen.csv, chosen.head, chosen.headerRow);
  const trouble =
    choice.sheet === undefined
      ? "The workbook has several sheets."
      : `The workbook has no sheet named ${quoted(choice.sheet)}.`;
  throw new Question(
    `${trouble} Which should be read?`,
    choice.option ?? "sheet",
    choicesOf(sheets.map(({ name }) => name)),
  );
}

/** Runs a generator of progress to its end. */
export async function finish<Result>(
  steps: AsyncGenerator<number, Result>,
  onStep?: (done: number) => void,
): Promise<Result> {
  for (;;) {
    const step = await steps.next();
    if (step.done) return step.value;
    onStep?.(step.value);
  }
}
