import { Unzip, UnzipInflate, unzipSync, zipSync } from "fflate";
import readXlsxFile from "read-excel-file/universal";
import { ResultsError } from "./errors.ts";
import { limits } from "./limits.ts";
import { decode } from "./scanner.ts";
import { figure } from "./words.ts";

export const isZip = (head: Uint8Array): boolean =>
  head[0] === 0x50 && head[1] === 0x4b && head[2] === 3 && head[3] === 4;

/** Each sheet of a workbook as comma-separated text, so that one reader serves every format. */
export async function readWorkbook(zip: Uint8Array): Promise<{ name: string; csv: Uint8Array }[]> {
  try {
    // Packed again without compression, the parts are within the limits and the library starts
    // no workers of its own to unpack them.
    const stored = zipSync(await checkedParts(zip), { level: 0 });
    const sheets = await readXlsxFile(stored.buffer, { trim: false });
    return sheets.map(({ sheet, data }) => ({
      name: sheet,
      csv: new TextEncoder().encode(data.map((row) => row.map(csvCell).join(",")).join("\n")),
    }));
  } catch (error) {
    if (error instanceof ResultsError) throw error;
    throw new ResultsError(
      'This file is damaged, or is an archive but not an xlsx workbook. Save it again as xlsx or as "CSV UTF-8".',
    );
  }
}

function csvCell(value: unknown): string {
  if (value instanceof Date) return value.toISOString().replace("T00:00:00.000Z", "").slice(0, 19);
  if (typeof value === "string") return `"${value.replaceAll('"', '""')}"`;
  return typeof value === "number" || typeof value === "boolean" ? String(value) : "";
}

async function checkedParts(zip: Uint8Array): Promise<Record<string, Uint8Array>> {
  const parts: Record<string, Uint8Array> = {};
  let cells = 0;
  for (const [name, pieces] of unpack(zip)) {
    const xml = decode(new Uint8Array(await new Blob(pieces).arrayBuffer()));
    cells += gridSize(xml);
    if (!(cells <= limits.workbookCells)) throw tooLarge(`${figure(limits.workbookCells)} cells`);
    // The library reads an error such as #N/A as an empty cell, which would pass for a "no".
    parts[name] = new TextEncoder().encode(xml.replace(/(?<=\st=["'])e(?=["'][^<>]*>)/g, "str"));
  }
  return parts;
}

const isXml = (name: string) => /\.(xml|rels)$/.test(name);

/** Inflates a little at a time and counts the output, since an archive's stated sizes can be false. */
function unpack(zip: Uint8Array): Map<string, Uint8Array<ArrayBuffer>[]> {
  const sizeGuard = () => {
    let total = 0;
    return (size: number) => {
      total += size;
      if (total > limits.unpackedBytes)
        throw tooLarge(`${figure(limits.unpackedBytes / 1e6)} MB unpacked`);
    };
  };
  const addStated = sizeGuard();
  unzipSync(zip, {
    filter({ name, originalSize }) {
      if (isXml(name)) addStated(originalSize);
      return false;
    },
  });

  const addInflated = sizeGuard();
  const parts = new Map<string, Uint8Array<ArrayBuffer>[]>();
  const unzip = new Unzip((file) => {
    if (!isXml(file.name)) return;
    const pieces: Uint8Array<ArrayBuffer>[] = [];
    parts.set(file.name, pieces);
    file.ondata = (error, piece) => {
      if (error) throw error;
      addInflated(piece.length);
      pieces.push(piece);
    };
    file.start();
  });
  unzip.register(UnzipInflate);
  const step = 1 << 14;
  for (let at = 0; at < zip.length; at += step)
    unzip.push(zip.subarray(at, at + step), at + step >= zip.length);
  return parts;
}

/** The library fills every gap, so one cell in the far corner would cost billions of empty ones. */
function gridSize(xml: string): number {
  let rows = 0;
  let columns = 1;
  const reference = /<(?:\w+:)?(row|c)\s(?:[^<>]*?\s)?r\s*=\s*["']([A-Z]*)([^"'<>]*)["']([^<>]*)>/g;
  for (const [, tag, letters = "", row, rest = ""] of xml.matchAll(reference)) {
    rows = Math.max(rows, Number(row));
    // A cell that holds only formatting does not widen the grid.
    if (tag === "row" || rest.endsWith("/")) continue;
    let column = 0;
    for (const letter of letters) column = column * 26 + letter.charCodeAt(0) - 64;
    columns = Math.max(columns, column);
  }
  return rows * columns;
}

const tooLarge = (limit: string) =>
  new ResultsError(
    `This workbook is over the limit of ${limit}. Save the sheet as "CSV UTF-8", which can be any size.`,
  );
