/** A route of this page as a fragment, such as `routeTo("/lab", { study: payload })`. */
export function routeTo(path: string, query: Record<string, string>): string {
  return `#${path}?${new URLSearchParams(query).toString()}`;
}

/** A route as a link for someone else. A file's own address would give away its owner's folders. */
export function linkTo(path: string, query: Record<string, string>): string {
  const route = routeTo(path, query);
  return location.protocol === "file:" ? route : new URL(route, location.href).href;
}

/** Whether this page's address means nothing on anyone else's computer. */
export function isLocalPage(): boolean {
  const hosts = ["", "localhost", "127.0.0.1", "[::1]"];
  return location.protocol === "file:" || hosts.includes(location.hostname);
}
