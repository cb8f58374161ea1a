import { Problems, ResultsError } from "./errors.ts";
import { limits } from "./limits.ts";
import { finish, openSheet } from "./sheet.ts";
import type { Source, Table } from "./types.ts";
import { figure } from "./words.ts";

/** Every cell of a CSV, TSV or xlsx file as text, without title rows and empty rows. */
export async function readTable(file: Source, options: { sheet?: string } = {}): Promise<Table> {
  const sheet = await openSheet(file, options);
  const header = [...sheet.header];
  const rows: string[][] = [];
  const lines: number[] = [];
  const problems = new Problems();
  await finish(
    sheet.scan({
      take(row) {
        const overflow = sheet.overflow(row);
        if (overflow) problems.add(row.line, overflow);
        while (!row.isBlankFrom(header.length)) header.push(`Column ${header.length + 1}`);
        if ((rows.length + 1) * header.length > limits.tableCells)
          throw new ResultsError(
            `The file is over the limit of ${figure(limits.tableCells)} cells.`,
          );
        rows.push(header.map((_, column) => row.text(column)));
        lines.push(row.line);
      },
    }),
  );
  problems.refuseIfAny();
  for (const cells of rows) while (cells.length < header.length) cells.push("");
  return { header, rows, lines };
}
