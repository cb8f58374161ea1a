import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";

/** Characters that a terminal obeys instead of showing, and those that reorder the text around them. */
const unsafe = /[\p{Cc}\u202a-\u202e\u2066-\u2069\u2028\u2029]/gu;

const escaped = (character: string) =>
  `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** Text from a file, as one line that a terminal only shows. */
export function safeLine(text: string): string {
  return safeText(text.replace(/\s*[\t\r\n]\s*/g, " "));
}

/** Like `safeLine`, but it keeps line ends. In JSON, its escapes stand for the same characters. */
export function safeText(text: string): string {
  return text
    .replaceAll("\r\n", "\n")
    .replace(unsafe, (character) => (character === "\n" ? character : escaped(character)));
}

/** Lines of right-aligned figures. The last cell is a name, left as it is, so that any width fits. */
export function aligned(rows: string[][]): string[] {
  const widths = rows.reduce<number[]>(
    (widest, cells) => cells.map((cell, at) => Math.max(cell.length, widest[at] ?? 0)),
    [],
  );
  return rows.map((cells) =>
    cells
      .map((cell, at) => (at < cells.length - 1 ? cell.padStart(widths[at] ?? 0) : cell))
      .join("  "),
  );
}

/** Lines for the user, kept apart from the output. */
export function note(lines: string[]): void {
  process.stderr.write(lines.map((line) => `${safeLine(line)}\n`).join(""));
}

/** A file gets each cell as it is. Only a terminal needs control characters spelt out. */
export const csv = (text: string): string => (process.stdout.isTTY ? safeText(text) : text);

export const json = (value: unknown): string => `${safeText(JSON.stringify(value, null, 2))}\n`;

/** Writes the output, whole or piece by piece as the reader takes it. */
export async function print(output: string | Iterable<string>): Promise<void> {
  try {
    await pipeline(Readable.from(output), process.stdout, { end: false });
  } catch (error) {
    const { code, syscall, message } = error as NodeJS.ErrnoException;
    // A reader such as `head` may leave early.
    if (code === "EPIPE") return;
    throw syscall ? new Error(`The output could not be written: ${message}`) : error;
  }
}
