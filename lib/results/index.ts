export { Question, ResultsError, type Choice, type Problem } from "./errors.ts";
export { findColumn } from "./headers.ts";
export { readResults } from "./read.ts";
export { describeReceipt } from "./receipt.ts";
export { readTable } from "./table.ts";
export type * from "./types.ts";
