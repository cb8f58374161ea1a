/** One word after `banditscope`. What it throws is printed on stderr, with exit code 1. */
export interface Command {
  /** One line for the list of commands. */
  summary: string;
  /** Printed for `--help`. */
  help: string;
  run(args: string[]): Promise<void>;
}
