/** Past any of these a file is refused. The file's size and its number of rows have no limit. */
export const limits = {
  rowBytes: 8_000_000,
  /** A spreadsheet's own limit: one may save every column that it has. */
  columns: 16_384,
  labelLength: 2_000,
  people: 20_000_000,
  /** Pairs of a segment and an arm. */
  groups: 500_000,
  count: 1e12,
  /** A workbook or an archive. A full sheet of ten columns takes about 400 MB. */
  unpackedBytes: 500_000_000,
  /** For `readTable`, which keeps every cell. */
  tableCells: 50_000_000,
} as const;
