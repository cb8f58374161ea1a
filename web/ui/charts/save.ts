import { create } from "d3-selection";
import { download, slug } from "../download.ts";
import { truncate } from "./text.ts";

/** What the style sheet says of a chart, and so what a file on its own has to carry. */
const styled = [
  ...["fill", "fill-opacity", "opacity", "paint-order", "text-anchor", "unicode-bidi"],
  ...["stroke", "stroke-width", "stroke-opacity", "stroke-dasharray", "stroke-linejoin"],
  ...["font-size", "font-weight"],
];
const margin = 16;
const titleHeight = 32;
const pngScale = 2;

interface Saving {
  title: string;
  summary: string;
  type: "svg" | "png";
}

function copyWithStyles(source: Element): Element {
  const copy = document.createElementNS(source.namespaceURI, source.localName);
  for (const { name, value } of source.attributes) {
    if (name !== "class") copy.setAttribute(name, value);
  }
  const style = getComputedStyle(source);
  for (const name of styled) copy.setAttribute(name, style.getPropertyValue(name));
  for (const child of source.childNodes) {
    if (child instanceof Element) copy.append(copyWithStyles(child));
    else if (child instanceof Text) copy.append(child.data);
  }
  return copy;
}

function standalone(plot: SVGSVGElement, { title, summary }: Saving) {
  const style = getComputedStyle(plot);
  const width = plot.viewBox.baseVal.width + 2 * margin;
  const height = plot.viewBox.baseVal.height + 2 * margin + titleHeight;
  const file = create("svg")
    .attr("width", width)
    .attr("height", height)
    .attr("viewBox", `0 0 ${width} ${height}`)
    .attr("font-family", style.fontFamily);
  file.append("title").text(title);
  file.append("desc").text(summary);
  file
    .append("rect")
    .attr("width", width)
    .attr("height", height)
    .attr("fill", style.backgroundColor);
  file
    .append("text")
    .attr("x", margin)
    .attr("y", margin + 14)
    .attr("font-size", 14)
    .attr("font-weight", 600)
    .attr("fill", style.color)
    .text(truncate(title, (width - 2 * margin) * (12 / 14)));
  const body = file.append("g").attr("transform", `translate(${margin},${margin + titleHeight})`);
  for (const child of plot.children) body.append(() => copyWithStyles(child));

  const markup = new XMLSerializer().serializeToString(file.node() as Node);
  // A name may hold control characters, which XML forbids.
  const text = markup.replace(/[\p{Cc}\ufffe\uffff]/gu, " ");
  return { width, height, svg: new Blob([text], { type: "image/svg+xml" }) };
}

async function toPng({ width, height, svg }: ReturnType<typeof standalone>): Promise<Blob> {
  const image = new Image();
  image.src = URL.createObjectURL(svg);
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const canvas = new OffscreenCanvas(width * pngScale, height * pngScale);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob();
}

/** Downloads a chart as it now looks, under its title. */
export async function saveChart(plot: SVGSVGElement, saving: Saving): Promise<void> {
  const file = standalone(plot, saving);
  const content = saving.type === "svg" ? file.svg : await toPng(file);
  download(`${slug(saving.title)}.${saving.type}`, content);
}
