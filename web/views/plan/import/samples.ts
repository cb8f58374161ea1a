import { csvFile, toCsv } from "../../../../lib/formats/csv.ts";

export const TOTALS_HEADER = ["Segment", "Arm", "Sends", "Meetings", "Unsubscribes"];

export const templateFile = (): Blob =>
  csvFile(
    toCsv([
      TOTALS_HEADER,
      ["First audience", "Version A", 0, 0, 0],
      ["First audience", "Version B", 0, 0, 0],
    ]),
  );

/** Made-up counts, with a clear leader, a close race, a young segment and an arm that burns the list. */
export const exampleFile = (): File =>
  new File(
    [
      toCsv([
        TOTALS_HEADER,
        ["Finance leads", "Savings estimate", 2180, 63, 5],
        ["Finance leads", "Customer story", 1940, 25, 4],
        ["Finance leads", "Last chance", 860, 13, 17],
        ["Operations leads", "Savings estimate", 1310, 22, 3],
        ["Operations leads", "Customer story", 1270, 25, 2],
        ["Operations leads", "Last chance", 540, 8, 11],
        ["Founders", "Savings estimate", 90, 2, 0],
        ["Founders", "Customer story", 85, 1, 0],
        ["Founders", "Last chance", 70, 1, 1],
      ]),
    ],
    "Made-up example",
  );
