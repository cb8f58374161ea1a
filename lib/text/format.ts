import { format } from "d3-format";

/** Stands for a value that does not exist. */
export const missing = "–";

/** 12,345 */
export const count = format(",d");

/** 1,234.50 */
export function decimal(value: number | null, places = 2): string {
  return value === null ? missing : format(`,.${places}f`)(value);
}

/** Three significant figures, for values of any size, such as a variance. */
export function significant(value: number): string {
  return format(value !== 0 && Math.abs(value) < 1e-4 ? ".2e" : ",.3r")(value);
}

/** A rate to about three figures: 19.0%, 1.25%, 0.30%, 0.0042%. Only 0 and 1 show as 0% and 100%. */
export function percent(rate: number | null): string {
  if (rate === null) return missing;
  if (rate === 0 || rate === 1) return `${rate * 100}%`;
  if (rate > 0.999 && rate < 1) return ">99.9%";
  if (rate > 0 && rate < 1e-6) return "<0.0001%";
  const size = Math.abs(rate);
  return format(size >= 0.09995 ? ",.1%" : size >= 0.001 ? ".2%" : ".2p")(rate);
}

/** A probability, which is never rounded to a certainty: <0.1%, 84.5%, >99.9%. */
export function probability(chance: number | null): string {
  if (chance === null) return missing;
  if (chance < 0.001) return "<0.1%";
  return chance > 0.999 ? ">99.9%" : format(".1%")(chance);
}

/** Two rates, with as many places as it takes to tell them apart. */
export function percentPair(first: number, second: number): [string, string] {
  let pair: [string, string] = [percent(first), percent(second)];
  for (let places = 2; pair[0] === pair[1] && first !== second && places <= 6; places++) {
    pair = [format(`.${places}%`)(first), format(`.${places}%`)(second)];
  }
  return pair;
}

/** 6.76% to 80.6% */
export function interval([low, high]: readonly [number, number]): string {
  return percentPair(low, high).join(" to ");
}

/** One shape of a belief. It has no thousands separator, as a comma already parts α from β. */
export const shape = format(".2~f");

/** Beta(2, 3) */
export function belief({ alpha, beta }: { alpha: number; beta: number }): string {
  return `Beta(${shape(alpha)}, ${shape(beta)})`;
}

/** The plural of an English noun, such as a campaign's word for its reward. */
export function plural(noun: string): string {
  if (/[^aeiou]y$/i.test(noun)) return `${noun.slice(0, -1)}ies`;
  return /(s|x|z|ch|sh|veto)$/i.test(noun) ? `${noun}es` : `${noun}s`;
}

/** 1 send, 1,200 sends */
export function counted(amount: number, noun: string, many = plural(noun)): string {
  return `${count(amount)} ${amount === 1 ? noun : many}`;
}

/** A moment in the user's own time zone and style of date. */
export function dateTime(moment: string | number): string {
  return new Date(moment).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

export function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A, B and C */
export function list(items: readonly string[]): string {
  return new Intl.ListFormat("en-GB").format(items);
}

/** Keeps a right-to-left name from reordering the plain text around it, as `<bdi>` does in HTML. */
export function isolate(name: string): string {
  return /[\u0590-\u08ff\u202a-\u202e\ufb1d-\ufefc]/.test(name) ? `\u2068${name}\u2069` : name;
}
