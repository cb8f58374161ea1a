import * as v from "valibot";
import type { Problem } from "../../bindings/types/campaign.ts";
import { refusalOf } from "../text/problems.ts";

const kinds: Record<string, string> = {
  string: "text",
  number: "a number",
  boolean: "true or false",
  Array: "a list",
  Object: "an object",
};

function reasonOf({ kind, expected, type, message }: v.BaseIssue<unknown>): string {
  // A schema's own message begins in lower case, to follow the field's name; valibot's do not.
  if (/^[a-z]/.test(message)) return message;
  if (kind === "schema" && expected) return `must be ${kinds[expected] ?? expected}`;
  if (type === "min_value") return `must be at least ${expected?.slice(2)}`;
  if (type === "max_value") return `must be at most ${expected?.slice(2)}`;
  return type.endsWith("integer") ? "must be a whole number" : "is not valid";
}

/** A valibot issue, as the engine would have put it. */
export function problemOfIssue(issue: v.BaseIssue<unknown>): Problem {
  const steps = issue.path?.map(({ key }) =>
    typeof key === "number" ? `[${key}]` : `.${String(key)}`,
  );
  const field = steps?.join("").replace(/^\./, "") ?? "content";
  if (issue.expected === "never") {
    return { field, reason: "is not a field", code: "unknown-field", values: {} };
  }
  return issue.input === undefined
    ? { field, reason: "is missing", code: "missing", values: {} }
    : { field, reason: reasonOf(issue), code: "invalid", values: {} };
}

/** The schema's output, or else an error that begins with `lead`, such as "This run cannot be opened". */
export function validate<Schema extends v.GenericSchema>(
  schema: Schema,
  value: unknown,
  lead: string,
): v.InferOutput<Schema> {
  const { success, output, issues } = v.safeParse(schema, value, { abortEarly: true });
  if (success) return output;
  throw refusalOf(lead, [problemOfIssue(issues[0])]);
}
