/** The font of a chart's labels, as charts.css sets it. */
const labelFont = "600 12px system-ui, sans-serif";
const widthsKept = 2000;

let ruler: OffscreenCanvasRenderingContext2D | null = null;
/** Made on first use, as it is slow to start and most names fit. */
let graphemes: Intl.Segmenter | undefined;
const widths = new Map<string, number>();

/** Measured without touching the page's layout. Digits are tabular, so all count as "0". */
export function textWidth(text: string): number {
  const key = text.replace(/\d/g, "0");
  let width = widths.get(key);
  if (width === undefined) {
    ruler ??= new OffscreenCanvas(1, 1).getContext("2d");
    if (!ruler) return 0;
    ruler.font = labelFont;
    width = ruler.measureText(key).width;
    if (widths.size >= widthsKept) widths.clear();
    widths.set(key, width);
  }
  return width;
}

/** Cuts text short, with an ellipsis, to fit a width. */
export function truncate(text: string, maxWidth: number): string {
  if (textWidth(text) <= maxWidth) return text;
  graphemes ??= new Intl.Segmenter();
  const letters = Array.from(graphemes.segment(text), ({ segment }) => segment);
  const cut = (length: number) => `${letters.slice(0, length).join("").trimEnd()}…`;
  let length = Math.floor((letters.length * maxWidth) / textWidth(text));
  while (length > 1 && textWidth(cut(length)) > maxWidth) length--;
  return cut(Math.max(length, 1));
}
