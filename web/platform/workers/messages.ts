import { InvalidInput } from "../../../bindings/invalid-input.ts";
import type { Problem } from "../../../bindings/types/campaign.ts";

export type Request = { module: WebAssembly.Module } | { job: string; input: unknown };

export type Reply = { progress: unknown } | { result: unknown } | { failure: PostedError };

/** Posting an error would drop its name and its own fields, so it travels as plain data. */
export interface PostedError {
  name: string;
  message: string;
  [field: string]: unknown;
}

export function postable(error: unknown): PostedError {
  if (!(error instanceof Error)) return { name: "Error", message: String(error) };
  return { ...Object.fromEntries(Object.entries(error)), name: error.name, message: error.message };
}

export function revive(posted: PostedError): Error {
  if (posted.name !== "InvalidInput") return Object.assign(new Error(), posted);
  return InvalidInput.from(posted as PostedError & Problem);
}
