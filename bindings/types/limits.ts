/** The most, or least, that the engine accepts. */
export interface Limits {
  arms: number;
  segments: number;
  claims: number;
  comparedArms: number;
  interventions: number;
  nameLength: number;
  textLength: number;
  count: number;
  ticks: number;
  tracedTicks: number;
  smallestShape: number;
  largestShape: number;
  unsubscribeWeight: number;
  rounds: number;
  /** Monte Carlo rounds times arms. */
  draws: number;
  curvePoints: number;
  /** The longest batch, and the longest delay. */
  lag: number;
  shifts: number;
  shiftFactor: number;
  /** The fewest ticks between replacements, on average. */
  fastestTurnover: number;
  studySends: number;
  studyRuns: number;
  /** Sends times runs times policies. */
  studyTotal: number;
  resultRows: number;
  /** Different weeks in all the rows together. */
  resultWeeks: number;
  /** The oldest cohort, and the longest delay. */
  resultDays: number;
  resultParts: number;
  /** One row of a file. */
  rowBytes: number;
  columns: number;
  people: number;
  prospects: number;
  seed: number;
}
