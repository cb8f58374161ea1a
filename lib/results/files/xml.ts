import { Parser } from "saxen";
import { reader } from "../cells.ts";

const SLICE_BYTES = 1 << 20;

/** Gives the value of an attribute. A name such as ":id" is found under any prefix. */
export type Attribute = (name: string) => string | undefined;

export interface XmlListener {
  open(tag: string, attribute: Attribute): void;
  text?(text: string): void;
  close?(tag: string): void;
}

const localName = (name: string) => name.slice(name.indexOf(":") + 1);

/** Walks a document without building it, so that a sheet of a million rows needs no tree. */
export function walkXml(xml: Uint8Array, listener: XmlListener): void {
  let bytesSinceTag = 0;
  const parser = new Parser()
    .on("openTag", (name, attributes, decode) => {
      bytesSinceTag = 0;
      listener.open(localName(name), (wanted) => {
        const all = attributes();
        const value = wanted.startsWith(":")
          ? Object.entries(all).find(([key]) => key.endsWith(wanted))?.[1]
          : all[wanted];
        return value && decode(value);
      });
    })
    .on("text", (text, decode) => listener.text?.(decode(text)))
    .on("cdata", (text) => listener.text?.(text))
    .on("closeTag", (name) => listener.close?.(localName(name)));
  const decoder = new TextDecoder("utf-8", { fatal: true });
  for (let at = 0; at < xml.length; at += SLICE_BYTES) {
    // The parser searches unfinished text again at every slice.
    if ((bytesSinceTag += SLICE_BYTES) > reader().limits.rowBytes)
      throw new Error("Text without end");
    parser.write(decoder.decode(xml.subarray(at, at + SLICE_BYTES), { stream: true }));
  }
  parser.end();
}

export const isTrue = (value: string | undefined): boolean => value === "1" || value === "true";
