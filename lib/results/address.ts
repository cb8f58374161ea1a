import { Hash, PADDING, wordAt } from "./hash.ts";
import type { Scanner } from "./scanner.ts";

/** One spelling for a person: the address alone, in lower case. An id keeps its capitals. */
export function normalizeAddress(cell: string): string {
  const text = cell.normalize("NFKC").replace(/\p{C}/gu, "").trim();
  if (!text.includes("@")) return text;
  const bracketed = /<([^<>]+)>$/.exec(text)?.[1] ?? text;
  return bracketed
    .trim()
    .toLowerCase()
    .replace(/^mailto:/, "");
}

export const isAddress = (cell: string): boolean =>
  cell.length < 400 && /^[^\s@]+@[^\s@]+$/.test(normalizeAddress(cell));

// Tests of four bytes at once. Each leaves a byte's top bit set if some byte passes.
const TOP_BITS = 0x80808080;
const below = (word: number, limit: number) => (word - Math.imul(limit, 0x01010101)) & ~word;
const equals = (word: number, byte: number) => below(word ^ Math.imul(byte, 0x01010101), 1);

const encoder = new TextEncoder();

/** Stands for a person, so that no address is ever held. */
export class PersonKey extends Hash {
  /** Takes the key from a cell, and says what the cell held. */
  read(row: Scanner, column: number): "address" | "id" | "nothing" {
    const { view } = row;
    const start = row.starts[column] ?? 0;
    const end = row.ends[column] ?? 0;
    if (start === end) return "nothing";
    let atSign = 0;
    let unusual = 0;
    for (let at = start; at < end; at += 4) {
      const filler = end - at < 4 ? 0x61616161 << ((end - at) * 8) : 0;
      const word = wordAt(view, at, end) | filler;
      atSign |= equals(word, 0x40);
      // Beyond ASCII; a space, quote or control character; the ":" of mailto; the "<" after a name.
      unusual |= word | below(word, 0x23) | equals(word, 0x3a) | equals(word, 0x3c);
    }
    if (unusual & TOP_BITS) return this.readText(normalizeAddress(row.text(column)));
    const isAddress = (atSign & TOP_BITS) !== 0;
    this.of(view, start, end, isAddress);
    return isAddress ? "address" : "id";
  }

  private readText(text: string): "address" | "id" | "nothing" {
    if (text === "") return "nothing";
    const bytes = encoder.encode(text + " ".repeat(PADDING));
    this.of(new DataView(bytes.buffer), 0, bytes.length - PADDING, false);
    return text.includes("@") ? "address" : "id";
  }
}
