import { listed } from "./words.ts";

export interface Problem {
  line: number;
  cause: string;
}

/** A file that cannot be read as it is. The message is ready to show. */
export class ResultsError extends Error {
  override name = "ResultsError";
  /** The message without its list of problems or choices. */
  summary: string;
  readonly problems: Problem[];

  constructor(summary: string, problems: Problem[] = []) {
    super([summary, ...problems.map(({ line, cause }) => `Line ${line}: ${cause}.`)].join("\n"));
    this.summary = summary;
    this.problems = problems;
  }
}

export interface Choice {
  value: string | string[] | null;
  label: string;
}

/** A file that can be read in several ways. Setting `option` to a choice's value answers it. */
export class Question extends ResultsError {
  override name = "Question";
  readonly prompt: string;
  /** A path into the options, such as "dateOrder" or "columns.arm". */
  readonly option: string;
  readonly choices: Choice[];

  constructor(prompt: string, option: string, choices: Choice[]) {
    super(prompt);
    const values = choices.map(({ value }) => JSON.stringify(value));
    if (values.length > 0) this.message += ` Set ${option} to one of: ${listed(values, 20)}.`;
    this.prompt = prompt;
    this.option = option;
    this.choices = choices;
  }
}

export const choicesOf = (names: string[]): Choice[] =>
  names.map((name) => ({ value: name, label: name }));
