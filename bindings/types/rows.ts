/** The settled people first reached in one week, and the meetings that they booked. */
export interface ResultWeek {
  /**
   * Names the week, as its Monday "2026-11-23" does. Rows with the same `start` share that week.
   * Names that are not dates are put in order by their numbers: "w2" comes before "w10".
   */
  start: string;
  sends: number;
  meetings: number;
}

// What follows is held in parallel lists of numbers, which cross into wasm far faster than objects.

/** Everyone reached, pending people too, by the day of their first send. Oldest first. */
export interface Cohorts {
  /** The day of the results, as "2026-11-30". Outcomes are those seen by then. */
  asOf: string;
  /** Entry i is the day `asOf` − `age[i]`. */
  age: number[];
  /** Adds up to at most the row's `sends` + `pending`. */
  reached: number[];
  meetings: number[];
  replies?: number[];
  positiveReplies?: number[];
  undelivered?: number[];
}

/** Entry d counts the outcomes that came d calendar days after the first send. */
export interface Delays {
  meetings?: number[];
  replies?: number[];
  positiveReplies?: number[];
}

/** A row's people, pending too, who were sent from one mailbox, by the week of their first send. */
export interface MailboxCounts {
  id: string;
  /** Mondays, as "2026-11-23". */
  weeks: string[];
  reached: number[];
  meetings: number[];
  replies?: number[];
  undelivered?: number[];
}

/** One arm's results in one segment. A row with no sends adds a new arm or a new segment. */
export interface ResultRow {
  segment: string;
  arm: string;
  /** `sends` and `meetings` leave out people who are pending. */
  sends: number;
  meetings: number;
  /** Counts people who are pending too. Null or left out where it is not known. */
  unsubscribes?: number | null;
  /** People reached too recently for their outcome to count. */
  pending?: number;
  /** May add up to less than the row's totals, never to more. */
  weeks?: ResultWeek[];
  /** Earlier outcomes of everyone reached, pending people too. Left out is unknown, not zero. */
  replies?: number;
  positiveReplies?: number;
  /** People who were mailed and not reached, as when mail bounces. They are in no other count. */
  undelivered?: number;
  /** The arm's level of each part, by the column's header: `{ Subject: "Hello", Body: "Short" }`. */
  parts?: Record<string, string>;
  cohorts?: Cohorts;
  /** Only outcomes that have a date of their own. */
  delays?: Delays;
  mailboxes?: MailboxCounts[];
}
