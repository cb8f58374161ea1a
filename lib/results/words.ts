export { count as figure, counted } from "../text/format.ts";

/** A user's text, short enough for a message and with no control characters. */
export function quoted(text: string): string {
  const shown = text.length > 60 ? `${text.slice(0, 59)}…` : text;
  return `"${shown.replace(/\p{Cc}+/gu, " ")}"`;
}

/** The first few items, with a mark if there are more. */
export function listed(items: string[], most = 8): string {
  return items.slice(0, most).join(", ") + (items.length > most ? ", …" : "");
}

/** Lower-case words with single spaces, so that "meetingBooked" and "MEETING_BOOKED" agree. */
export function plainWords(text: string): string {
  return text
    .normalize("NFKC")
    .replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
}
