import type { Dialect } from "../../bindings/types/counting.ts";
import { reader } from "./cells.ts";
import { fatalError } from "./defects.ts";
import { ResultsError } from "./errors.ts";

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

/** Small enough to stay in the processor's cache from the check to the count. */
const PIECE_BYTES = 1 << 16;

/** Where the last character begins if it is not ASCII, as it may then be cut short. */
function wholeLength(bytes: Uint8Array): number {
  let start = bytes.length - 1;
  while (start > 0 && start > bytes.length - 4 && (bytes[start] ?? 0) >> 6 === 2) start--;
  return (bytes[start] ?? 0) >= 0xc0 ? start : bytes.length;
}

/**
 * Cuts a text into pieces of whole characters, and refuses any that is not UTF-8. A streaming
 * decoder would do as much, but in Node at a tenth of the speed.
 */
export class Utf8Pieces {
  private rest = new Uint8Array(0);

  *of(chunk: Uint8Array): Generator<Uint8Array> {
    for (let at = 0; at < chunk.length; at += PIECE_BYTES) {
      let piece = chunk.subarray(at, at + PIECE_BYTES);
      if (this.rest.length > 0) {
        const joined = new Uint8Array(this.rest.length + piece.length);
        joined.set(this.rest);
        joined.set(piece, this.rest.length);
        piece = joined;
      }
      const whole = piece.subarray(0, wholeLength(piece));
      this.rest = Uint8Array.from(piece.subarray(whole.length));
      decode(whole);
      yield whole;
    }
  }

  last(): Uint8Array {
    decode(this.rest);
    return this.rest;
  }
}

export interface Row {
  line: number;
  cells: string[];
}

/** Splits delimited text into its rows that are not blank. */
export class RowSplitter {
  private readonly splitter;

  constructor({ delimiter, workbook }: Dialect) {
    this.splitter = reader().results.openSplitter({ delimiter, workbook });
  }

  /** The next whole rows, and then the error if one could not be split. */
  *rows(chunk: Uint8Array, isLast: boolean, most = Infinity): Generator<Row> {
    const { json, stop } = this.splitter.split(chunk, isLast, most);
    for (const [line, cells] of JSON.parse(decode(json)) as [number, string[]][])
      yield { line, cells };
    if (stop) throw fatalError(stop);
  }

  /** The first rows of a text, of which no more is split than they need. */
  *first(text: Uint8Array, isWhole: boolean, most: number): Generator<Row> {
    const step = PIECE_BYTES / 4;
    for (let at = 0, left = most; at < text.length && left > 0; at += step)
      for (const row of this.rows(
        text.subarray(at, at + step),
        isWhole && at + step >= text.length,
        left,
      )) {
        left--;
        yield row;
      }
  }

  dispose(): void {
    this.splitter.dispose();
  }
}
