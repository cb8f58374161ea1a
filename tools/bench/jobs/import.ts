// Runs in Node and in a browser alike.
import Papa from "papaparse";
import { inferSchema, initParser } from "udsv";
import { readResults } from "../../../lib/results/index.ts";
import { campaignExport } from "../exports.ts";
import { timeSlow, type Row } from "../measure.ts";

const MILLION = 1_000_000;

/** From bytes to counts, against peers that only split the same file, already decoded, into rows. */
export default async function measureImport(through: Row["through"]): Promise<Row[]> {
  const report: Row[] = [];
  for (const rows of [1000, 10_000, 100_000, MILLION]) {
    const { messages, bookings } = campaignExport(rows);
    const bytes = new Uint8Array(await messages.arrayBuffer());
    const text = await messages.text();
    const rounds = rows < MILLION ? Math.min(51, 500_000 / rows) | 1 : 3;
    const seconds = await timeSlow(() => readResults(bytes, { bookings }), rounds);
    const papa = await timeSlow(() => Papa.parse(text).data.length, rounds);
    const job = {
      job: "Import messages and bookings",
      through,
      size: `${rows.toLocaleString("en")} rows`,
      seconds,
    };
    report.push({
      ...job,
      peer: { name: "PapaParse, splitting only", seconds: papa },
      ...(rows >= 10_000 && { target: rows === MILLION ? 3 : 1 }),
    });
    if (rows < MILLION) continue;
    const udsv = await timeSlow(
      () => initParser(inferSchema(text)).stringArrs(text).length,
      rounds,
    );
    report.push({ ...job, peer: { name: "uDSV, splitting only", seconds: udsv } });
  }
  return report;
}
