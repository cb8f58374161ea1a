import { randomLcg } from "d3-random";
import Papa from "papaparse";

const dayMs = 86_400_000;

/**
 * People who are mailed week by week at known rates, and the export that a tool would give of them.
 * `rateOf(segment, arm)` is the truth. A meeting comes up to nine days after its send.
 */
export function world({ seed, rateOf, firstMonday = "2025-03-03", unsubscribeOf = () => 0.001 }) {
  const random = randomLcg(seed);
  const date = (day) => new Date(Date.parse(firstMonday) + day * dayMs).toISOString().slice(0, 10);
  const people = [];
  let week = 0;
  let listed = 0;
  return {
    people,
    /** People who have not been mailed, by segment. */
    prospects: (amounts) =>
      Object.entries(amounts).flatMap(([segment, amount]) =>
        Array.from({ length: amount }, () => ({
          Email: `p${seed}-${listed++}@example.com`,
          Persona: segment,
        })),
      ),
    /** Mails `{ Email, Persona, arm }` from Monday to Friday of the next week. */
    send(assigned) {
      for (const { Email, Persona, arm } of assigned) {
        const sent = 7 * week + Math.floor(random() * 5);
        const booked =
          random() < rateOf(Persona, arm) ? sent + Math.floor(random() * 10) : Infinity;
        const left = random() < unsubscribeOf(arm);
        people.push({ Email, Persona, arm, week, sent, booked, left });
      }
      week++;
    },
    /** The meetings that have been booked by the Sunday of the last week sent. */
    booked: () => people.filter(({ booked }) => booked < 7 * week),
    /** As of that Sunday: everyone, or those whom `keep` picks. */
    export: (keep = () => true) =>
      Papa.unparse(
        people.filter(keep).map(({ Email, Persona, arm, sent, booked, left }) => ({
          Email,
          Persona,
          Variant: arm,
          "Sent At": date(sent),
          "Meeting Booked At": booked < 7 * week ? date(booked) : "",
          Unsubscribed: left ? "yes" : "no",
        })),
      ),
  };
}

/** Gives people the arms in turn. */
export const inTurn = (people, arms) =>
  people.map((it, at) => ({ ...it, arm: arms[at % arms.length] }));
