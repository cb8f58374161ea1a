function stir(lane: number, multiplier: number): number {
  const product = Math.imul(lane, multiplier);
  return (product << 15) | (product >>> 17);
}

/** Equal for files with the same column names. Saved corrections are filed under it, so it can't change. */
export function shapeOf(header: string[]): string {
  const bytes = new TextEncoder().encode(
    JSON.stringify(header.map((name) => name.toLowerCase()).sort()),
  );
  const view = new DataView(bytes.buffer);
  let high = 0x243f6a88 ^ bytes.length;
  let low = 0x13198a2e;
  let at = 0;
  for (; at + 8 <= bytes.length; at += 8) {
    high = stir(high ^ view.getInt32(at, true), 0xcc9e2d51);
    low = (stir(low ^ view.getInt32(at + 4, true), 0x1b873593) + high) | 0;
  }
  for (const byte of bytes.subarray(at)) low = stir(low ^ byte, 0x1b873593);
  return [high, low].map((lane) => (lane >>> 0).toString(16).padStart(8, "0")).join("");
}
