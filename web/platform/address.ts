/** The address of a route of this page, such as `linkTo("/lab", { study: payload })`. */
export function linkTo(path: string, query: Record<string, string>): string {
  return new URL(`#${path}?${new URLSearchParams(query).toString()}`, location.href).href;
}

/** Whether this page's address means nothing on anyone else's computer. */
export function isLocalPage(): boolean {
  return ["", "localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
}
