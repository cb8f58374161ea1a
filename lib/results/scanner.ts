import { ResultsError } from "./errors.ts";
import { PADDING } from "./hash.ts";
import { limits } from "./limits.ts";
import { figure } from "./words.ts";

const LF = 10;
const CR = 13;
const SPACE = 32;
const QUOTE = 34;

const decoder = new TextDecoder("utf-8", { fatal: true });

export const notUtf8 = (): ResultsError =>
  new ResultsError(
    'This file is not UTF-8 text. Open it in a spreadsheet and save it as "CSV UTF-8" or as xlsx.',
  );

export function decode(bytes: Uint8Array): string {
  try {
    return decoder.decode(bytes);
  } catch {
    throw notUtf8();
  }
}

export interface Dialect {
  delimiter: string;
  /** A workbook's rows keep their numbers however many lines their cells hold. */
  workbook: boolean;
}

/**
 * A cursor over delimited text (RFC 4180, with any line ends). It finds where each cell lies in
 * the bytes and makes a string only on request, which is what lets counting outrun splitting.
 * uDSV is no substitute: it runs a short row into the next one, and gives no line numbers.
 */
export class Scanner {
  bytes = new Uint8Array(0);
  /** The same bytes, to be read four at a time. */
  view = new DataView(this.bytes.buffer);
  readonly starts = new Int32Array(limits.columns);
  readonly ends = new Int32Array(limits.columns);
  /** The number of cells in the current row. Those past it are empty. */
  count = 0;
  /** The line on which the current row starts. */
  line = 0;

  private position = 0;
  private length = 0;
  /** Just past the last line end, so that a scan of an unquoted cell needs no bounds check. */
  private end = 0;
  private final = false;
  private nextLine = 1;
  private readonly delimiter: number;
  private readonly workbook: boolean;

  constructor({ delimiter, workbook }: Dialect) {
    this.delimiter = delimiter.charCodeAt(0);
    this.workbook = workbook;
  }

  /** Adds bytes after the rows not yet taken. */
  feed(chunk: Uint8Array, final: boolean): void {
    const rest = this.bytes.subarray(this.position, this.length);
    if (rest.length > limits.rowBytes) throw this.tooLong();
    const length = rest.length + chunk.length + (final ? 1 : 0);
    if (length + PADDING > this.bytes.length) {
      // With room to spare, one buffer serves a whole file.
      this.bytes = new Uint8Array(length + PADDING + (final ? 0 : length >> 2));
      this.view = new DataView(this.bytes.buffer);
    }
    const { bytes } = this;
    bytes.set(rest);
    bytes.set(chunk, rest.length);
    bytes.fill(0, length, length + PADDING);
    if (final) bytes[length - 1] = LF;
    // A CR at the very end may be half of a CRLF.
    let end = bytes[length - 1] === CR ? length - 1 : length;
    while (end > 0 && bytes[end - 1] !== LF && bytes[end - 1] !== CR) end--;
    this.length = length;
    this.position = 0;
    this.end = end;
    this.final = final;
  }

  /** Refuses the lines fed so far unless they are UTF-8, in the columns never read too. */
  checkEncoding(): void {
    decode(this.bytes.subarray(0, this.end));
  }

  /** Moves to the next row. False when the bytes fed so far hold no further whole row. */
  next(): boolean {
    const { bytes, starts, ends, delimiter, end } = this;
    let at = this.position;
    if (at >= end) return false;
    const highestMark = Math.max(delimiter, CR);
    let count = 0;
    let breaks = 0;
    let byte;
    do {
      let start = at;
      let stop = -1;
      while ((byte = bytes[at] ?? LF) === SPACE) at++;
      if (byte === QUOTE) {
        const open = at;
        let inner = 0;
        for (at++; at < end; at++) {
          byte = bytes[at] ?? 0;
          if (byte > QUOTE) continue;
          if (byte === QUOTE) {
            if (bytes[at + 1] !== QUOTE) break;
            at++;
          } else if (byte === LF || (byte === CR && bytes[at + 1] !== LF)) inner++;
        }
        if (at >= end) return this.waitForQuote(breaks);
        const close = at++;
        while ((byte = bytes[at] ?? LF) === SPACE) at++;
        if (byte === delimiter || byte === LF || byte === CR) {
          start = open + 1;
          stop = close;
          breaks += inner;
        } else {
          // As in `"Free" trial`: these quotes are part of the text.
          at = open;
          byte = QUOTE;
        }
      }
      if (stop < 0) {
        // Most bytes are above all three, and one comparison passes them.
        while (byte > highestMark || (byte !== delimiter && byte !== LF && byte !== CR))
          byte = bytes[++at] ?? LF;
        stop = at;
      }
      if (count === limits.columns) throw this.tooWide();
      starts[count] = start;
      ends[count++] = stop;
      at++;
    } while (byte === delimiter);

    if (at - this.position > limits.rowBytes) throw this.tooLong();
    for (let cell = count; cell < this.count || ends[cell]; cell++) starts[cell] = ends[cell] = 0;
    this.position = byte === CR && bytes[at] === LF ? at + 1 : at;
    this.count = count;
    this.line = this.nextLine;
    this.nextLine += this.workbook ? 1 : 1 + breaks;
    return true;
  }

  text(column: number): string {
    const start = this.starts[column] ?? 0;
    const text = decode(this.bytes.subarray(start, this.ends[column]));
    return start > 0 && this.bytes[start - 1] === QUOTE ? text.replaceAll('""', '"') : text;
  }

  cells(): string[] {
    const cells = [];
    for (let column = 0; column < this.count; column++) cells.push(this.text(column));
    return cells;
  }

  /** Whether every cell from this column on is empty or white space. */
  isBlankFrom(first: number): boolean {
    for (let column = first; column < this.count; column++) {
      const start = this.starts[column] ?? 0;
      if (start === this.ends[column]) continue;
      const byte = this.bytes[start] ?? 0;
      if ((byte > SPACE && byte < 128) || this.text(column).trim() !== "") return false;
    }
    return true;
  }

  private waitForQuote(breaks: number): false {
    if (!this.final) return false;
    throw new ResultsError(
      `Line ${this.nextLine + breaks} opens a quote that is never closed. The file may have been cut short.`,
    );
  }

  private tooLong(): ResultsError {
    return new ResultsError(
      `The row on line ${this.nextLine} is longer than the limit of ${figure(limits.rowBytes)} bytes. It may open a quote that is never closed.`,
    );
  }

  private tooWide(): ResultsError {
    return new ResultsError(
      `Line ${this.nextLine} has more than the limit of ${figure(limits.columns)} columns.`,
    );
  }
}
