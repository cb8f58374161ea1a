// What every stored format needs, whether it comes as a file, a link or saved work.

export function parseJson(bytes: Uint8Array): unknown {
  let text: string;
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new Error("This file is not UTF-8 text. Save it as UTF-8 and open it again.", { cause });
  }
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new Error(`This file is not valid JSON: ${(cause as Error).message}`, { cause });
  }
}

/** Throws if a later release wrote it. `subject` begins the message, as "This link" does. */
export function refuseNewer(subject: string, version: unknown, newest: number): void {
  if (typeof version === "number" && version > newest) {
    throw new Error(`${subject} has version ${version}, which needs a newer banditscope.`);
  }
}
