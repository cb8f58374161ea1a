/** The fenced blocks of a Markdown page, but for those marked `fragment`. */
export function examplesIn(markdown) {
  return [...markdown.matchAll(/^```(\w*)(.*)\n([^]*?)^```$/gm)]
    .filter(([, , notes]) => !notes.includes("fragment"))
    .map(({ 1: language, 2: notes, 3: code, index }) => ({
      language,
      code,
      title: /title="(.+?)"/.exec(notes)?.[1],
      line: markdown.slice(0, index).split("\n").length,
    }));
}
