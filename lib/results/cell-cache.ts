import { wordAt } from "./hash.ts";
import type { Scanner } from "./scanner.ts";

const FIRST_SLOTS = 1 << 8;
const MOST_SLOTS = 1 << 17;

interface Entry<Value> {
  length: number;
  words: Int32Array;
  value: Value;
}

/**
 * Remembers what a cell's bytes meant. Exports repeat a few values millions of times, so the
 * careful reading of a label, flag or date runs once for each value and not once for each row.
 */
export class CellCache<Value> {
  private slots = new Array<Entry<Value> | undefined>(FIRST_SLOTS);
  private misses = 0;
  private readonly interpret: (text: string, line: number) => Value;

  constructor(interpret: (text: string, line: number) => Value) {
    this.interpret = interpret;
  }

  /** Cells that agree up to the byte `end` must mean the same. */
  read(row: Scanner, column: number, end = row.ends[column] ?? 0): Value {
    const { view } = row;
    const start = row.starts[column] ?? 0;
    let hash = 0;
    for (let at = start; at < end; at += 4) {
      hash = Math.imul(hash ^ wordAt(view, at, end), 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    const slot = (Math.imul(hash, 0x85ebca6b) >>> 15) & (this.slots.length - 1);
    const known = this.slots[slot];
    if (known?.length === end - start) {
      let at = start;
      while (at < end && known.words[(at - start) >> 2] === wordAt(view, at, end)) at += 4;
      if (at >= end) return known.value;
    }
    return this.learn(row, column, end, slot);
  }

  private learn(row: Scanner, column: number, end: number, slot: number): Value {
    const value = this.interpret(row.text(column), row.line);
    // A fault may lie past `end`, and must not be blamed on the cells that agree before it.
    if (value === undefined || Number.isNaN(value)) return value;
    const start = row.starts[column] ?? 0;
    const words = new Int32Array((end - start + 3) >> 2);
    for (let at = start; at < end; at += 4) words[(at - start) >> 2] = wordAt(row.view, at, end);
    this.slots[slot] = { length: end - start, words, value };
    if (++this.misses > this.slots.length && this.slots.length < MOST_SLOTS)
      this.slots = new Array<Entry<Value> | undefined>(this.slots.length * 8);
    return value;
  }
}
