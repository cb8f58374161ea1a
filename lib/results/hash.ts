/** Bytes that must follow the last one of interest, so that `wordAt` stays inside its view. */
export const PADDING = 4;

/** Four bytes as one number, with those from `end` on taken as zero. */
export function wordAt(view: DataView, at: number, end: number): number {
  const word = view.getInt32(at, true);
  return end - at >= 4 ? word : word & ((1 << ((end - at) * 8)) - 1);
}

/** Turns A to Z into a to z in four ASCII bytes at once. */
const lowerCase = (word: number) =>
  word | (((word + 0x3f3f3f3f) & ~(word + 0x25252525) & 0x80808080) >>> 2);

/** A 64-bit hash in two 32-bit lanes, each stirred as MurmurHash3 stirs its one. Not cryptographic. */
export class Hash {
  /** Unlike a field, a typed array holds 32 bits without allocating a number. */
  readonly lanes = Int32Array.of(0x243f6a88, 0x13198a2e);

  /** Starts afresh on a range of bytes. Only ASCII can have its case ignored. */
  of(view: DataView, start: number, end: number, ignoreCase: boolean): void {
    let high = 0x243f6a88;
    let low = 0x13198a2e;
    for (let at = start; at < end; at += 4) {
      const written = wordAt(view, at, end);
      const word = ignoreCase ? lowerCase(written) : written;
      high = stir(high ^ Math.imul(word, 0xe6546b65), 0xcc9e2d51);
      low = (stir(low ^ word, 0x1b873593) + high) | 0;
    }
    this.lanes[0] = avalanche(high ^ (end - start));
    this.lanes[1] = avalanche(low);
  }

  /** Continues the hash over a whole chunk. */
  add(chunk: Uint8Array): this {
    const view = new DataView(chunk.buffer, chunk.byteOffset, chunk.length);
    let high = (this.lanes[0] ?? 0) ^ chunk.length;
    let low = this.lanes[1] ?? 0;
    let at = 0;
    for (const last = chunk.length - 8; at <= last; at += 8) {
      high = stir(high ^ view.getInt32(at, true), 0xcc9e2d51);
      low = (stir(low ^ view.getInt32(at + 4, true), 0x1b873593) + high) | 0;
    }
    for (const byte of chunk.subarray(at)) low = stir(low ^ byte, 0x1b873593);
    this.lanes.set([high, low]);
    return this;
  }

  toString(): string {
    return [...this.lanes].map((lane) => (lane >>> 0).toString(16).padStart(8, "0")).join("");
  }
}

function stir(lane: number, multiplier: number): number {
  const product = Math.imul(lane, multiplier);
  return (product << 15) | (product >>> 17);
}

function avalanche(lane: number): number {
  lane = Math.imul(lane ^ (lane >>> 16), 0x85ebca6b);
  lane = Math.imul(lane ^ (lane >>> 13), 0xc2b2ae35);
  return lane ^ (lane >>> 16);
}
