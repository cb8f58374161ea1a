import { unzipSync } from "fflate";
import { ResultsError } from "../errors.ts";
import type { Source } from "../types.ts";
import { bytesOf, sizeOf, startsWith, UnpackedSize, type NamedText } from "./source.ts";
import { readWorkbook, WORKBOOK_PART } from "./workbook.ts";

const ZIP = [0x50, 0x4b];
const GZIP = [0x1f, 0x8b];
/** The container of an xls file, and of an xlsx file that has a password. */
const COMPOUND_FILE = [0xd0, 0xcf, 0x11, 0xe0];

/** A workbook in a zip, in a gzip. */
const DEEPEST = 3;
const MOST_PACKED_TABLES = 100;
const TABLE_FILE = /\.(?:csv|tsv|txt|xlsx|xlsm|gz)$/i;
/** macOS packs a hidden twin beside each file. */
const HIDDEN_FILE = /(?:^|\/)(?:\.[^/.]|__MACOSX\/)/;

const SAVE_AGAIN = 'Save it again as xlsx or as "CSV UTF-8".';

/** Every table in a file, as text: the file itself, a workbook's sheets, or what an archive holds. */
export async function tablesIn(source: Source, name = "", depth = 0): Promise<NamedText[]> {
  const head = await bytesOf(source, 0, 4);
  if (startsWith(head, COMPOUND_FILE))
    throw new ResultsError(`This is an xls workbook, or one with a password. ${SAVE_AGAIN}`);
  // Text may begin with "PK" too, but not with the control characters that follow it in a zip.
  const isZip = startsWith(head, ZIP) && (head[2] ?? 9) < 9;
  if (!isZip && !startsWith(head, GZIP)) return [{ name, text: source, workbook: false }];
  if (depth === DEEPEST)
    throw new ResultsError(`This file is packed more than ${DEEPEST} times over. Unpack it.`);

  const unpacked = new UnpackedSize();
  try {
    if (!isZip) return await tablesIn(await gunzip(source, unpacked), name, depth + 1);
    new UnpackedSize().add(sizeOf(source));
    return await unzip(await bytesOf(source, 0, sizeOf(source)), name, depth, unpacked);
  } catch (error) {
    if (error instanceof ResultsError) throw error;
    throw new ResultsError(`This file is damaged, cut short or locked. ${SAVE_AGAIN}`);
  }
}

function gunzip(source: Source, unpacked: UnpackedSize): Promise<Blob> {
  const counting = new TransformStream<Uint8Array, Uint8Array>({
    transform(piece, output) {
      unpacked.add(piece.length);
      output.enqueue(piece);
    },
  });
  const packed = new Blob([source as BlobPart]).stream();
  return new Response(
    packed.pipeThrough(new DecompressionStream("gzip")).pipeThrough(counting),
  ).blob();
}

async function unzip(zip: Uint8Array, outerName: string, depth: number, unpacked: UnpackedSize) {
  const names: string[] = [];
  // A filter that takes nothing lists the files without unpacking them.
  unzipSync(zip, {
    filter({ name }) {
      names.push(name);
      return false;
    },
  });
  // fflate unpacks into a buffer of the stated size, so a false size cannot take more memory.
  const extract = (wanted: string) =>
    unzipSync(zip, {
      filter({ name, originalSize }) {
        if (name === wanted) unpacked.add(originalSize);
        return name === wanted;
      },
    })[wanted];

  const workbookPart = names.find((name) => WORKBOOK_PART.test(name));
  if (workbookPart)
    return readWorkbook(workbookPart, extract).map((sheet) => ({
      ...sheet,
      name: outerName ? `${outerName}: ${sheet.name}` : sheet.name,
    }));

  const files = names.filter((name) => TABLE_FILE.test(name) && !HIDDEN_FILE.test(name));
  if (files.length === 0)
    throw new ResultsError(
      `This file is neither an xlsx workbook nor an archive that holds a table. ${SAVE_AGAIN}`,
    );
  if (files.length > MOST_PACKED_TABLES)
    throw new ResultsError(
      `This archive holds more than the limit of ${MOST_PACKED_TABLES} tables. Unpack it.`,
    );
  const tables: NamedText[] = [];
  for (const name of files)
    tables.push(...(await tablesIn(extract(name) ?? new Uint8Array(), name, depth + 1)));
  return tables;
}
