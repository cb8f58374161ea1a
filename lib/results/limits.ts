/** Past any of these a file is refused. The limits on its rows and counts are `engine.limits`. */
export const limits = {
  labelLength: 2_000,
  /** A workbook or an archive. A full sheet of ten columns takes about 400 MB. */
  unpackedBytes: 500_000_000,
  /** For `readTable`, which keeps every cell. */
  tableCells: 50_000_000,
} as const;
