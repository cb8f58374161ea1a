import { readPercent, toPercentage } from "./fields/numbers.ts";

export { readNumber, readPercent, toPercentage } from "./fields/numbers.ts";
export const toShare = (percentage: number): number => readPercent(String(percentage));
export const showNumber = (value: number): string => (Number.isNaN(value) ? "" : String(value));
export const showPercent = (rate: number): string => showNumber(toPercentage(rate));
