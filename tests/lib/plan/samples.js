import Papa from "papaparse";

export const parseCsv = (text) => Papa.parse(text, { header: true, skipEmptyLines: true }).data;

export const totalsFile = (lines) =>
  Papa.unparse([["segment", "arm", "sends", "meetings", "unsubscribes"], ...lines]);

/** Proof wins with CFOs, Price leads with founders, and Story burns the list. */
export const outreach = [
  ["CFO", "Proof", 6000, 180, 9],
  ["CFO", "Price", 6000, 72, 11],
  ["CFO", "Story", 800, 30, 21],
  ["Founder", "Proof", 1500, 21, 2],
  ["Founder", "Price", 1500, 31, 3],
  ["Founder", "Story", 300, 5, 6],
];

/** Long does better in each segment, and Short in total, as most of it went to warm leads. */
export const paradox = [
  ["Cold", "Long", 9000, 135, 0],
  ["Cold", "Short", 1000, 5, 0],
  ["Warm", "Long", 1000, 110, 0],
  ["Warm", "Short", 9000, 720, 0],
];

export const burning = [
  ["CFO", "Proof", 1000, 20, 40],
  ["CFO", "Price", 1000, 12, 35],
];

export const awkwardNames = [
  ["constructor", '=HYPERLINK("x")', 900, 20, 0],
  ["constructor", "<img src=x onerror=alert(1)>", 900, 12, 0],
  ["__proto__", "Red \u001b[31m\u009b\u202ealert", 900, 12, 0],
  ["__proto__", 'Two\nlines, "quoted"', 900, 15, 0],
];

/** CFOs, then founders, a repeat, a blank address and a segment that no plan has. */
export function prospectList(each) {
  const people = (segment) =>
    Array.from({ length: each }, (_, at) => [`${segment}${at}@example.com`, segment, `00${at}`]);
  return Papa.unparse([
    ["Email", "Persona", "Note"],
    ["first@example.com", " cfo ", "=1+1"],
    ...people("CFO").slice(1),
    ...people("Founder"),
    [" FIRST@example.com", "Founder", "again"],
    ["", "CFO", "no address"],
    ["lost@example.com", "Intern", ""],
  ]);
}

/** How many lines of a parsed CSV have each value of `key`. */
export function countBy(lines, key) {
  const counts = {};
  for (const line of lines) counts[key(line)] = (counts[key(line)] ?? 0) + 1;
  return counts;
}

/** The arms that a parsed plan gives sends to, as in `{ "CFO Proof": 99 }`. */
export const plannedCounts = (lines) =>
  Object.fromEntries(
    lines.filter(({ sends }) => sends !== "0").map((it) => [`${it.segment} ${it.arm}`, +it.sends]),
  );
