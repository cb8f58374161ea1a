import type { Problem, ProblemCode, ProblemValues } from "./types/campaign.ts";

/** Whatever throws this has changed nothing. */
export class InvalidInput extends Error implements Problem {
  override readonly name = "InvalidInput";

  constructor(
    readonly field: string,
    readonly reason: string,
    readonly code: ProblemCode = "invalid",
    readonly values: ProblemValues = {},
  ) {
    super(`${field} ${reason}`);
  }

  static from({ field, reason, code, values }: Problem): InvalidInput {
    return new InvalidInput(field, reason, code, values);
  }
}
