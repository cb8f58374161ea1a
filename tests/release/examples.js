/**
 * The fenced blocks of a Markdown page, but for those marked `fragment`. An example says what it
 * prints in a `text` block straight after it, or in comments that begin `prints:`.
 */
export function examplesIn(markdown) {
  return [...markdown.matchAll(/^```(\w*)(.*)\n([^]*?)^```$/gm)]
    .map(({ 1: language, 2: notes, 3: code, index }) => ({
      language,
      notes,
      code,
      title: /title="(.+?)"/.exec(notes)?.[1],
      line: markdown.slice(0, index).split("\n").length,
    }))
    .map((block, at, blocks) => ({ ...block, prints: outputOf(block, blocks[at + 1]) }))
    .filter(({ notes }) => !notes.includes("fragment"));
}

const literally = (text) =>
  text
    .trim()
    .replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")
    .replace(/\s+/g, "\\s+");

/** A pattern for the output, if the page gives any. A line of "…" stands for any lines. */
function outputOf({ code }, next) {
  const comments = [...code.matchAll(/(?:\/\/|#) prints: (.+)/g)].map(([, text]) => text);
  if (comments.length > 0) return new RegExp(comments.map(literally).join("[^]*"));
  if (next?.language !== "text" || next.title) return undefined;
  return new RegExp(`^\\s*${next.code.split(/^…$/m).map(literally).join("[^]*")}\\s*$`);
}
