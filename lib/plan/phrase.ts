/** Words with arms' names kept apart, so that the page can colour them and a terminal need not. */
export type Phrase = (string | { arm: string })[];

export const named = (arm: string): Phrase => [{ arm }];

export function phrase(words: TemplateStringsArray, ...values: (string | Phrase)[]): Phrase {
  return words.flatMap((text, at) => [text, values[at] ?? []].flat());
}

/** A, B and C */
export function listed(items: readonly Phrase[], lastJoin = " and "): Phrase {
  return items.flatMap((item, at) =>
    at === 0 ? item : [at === items.length - 1 ? lastJoin : ", ", ...item],
  );
}

export function plain(words: Phrase): string {
  return words.map((part) => (typeof part === "string" ? part : part.arm)).join("");
}
