import type { Campaign, Problem } from "../../../bindings/types/campaign.ts";
import { InvalidInput } from "../../../bindings/invalid-input.ts";

const asRead = (name: string) => name.normalize().trim().replace(/\s+/g, " ").toLowerCase();

/** The engine goes by ids, and runs files with any names. People can only go by the names. */
export function namingProblems({ name, arms }: Campaign): Problem[] {
  const names = arms.map((arm) => asRead(arm.name));
  const blank = "must not be blank";
  return [
    ...(name.trim() ? [] : [new InvalidInput("name", blank)]),
    ...names.flatMap((read, at) => {
      if (read && names.indexOf(read) === at) return [];
      return new InvalidInput(`arms[${at}].name`, read ? "another arm has this name" : blank);
    }),
  ];
}
