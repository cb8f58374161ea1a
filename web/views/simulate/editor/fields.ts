import { html, nothing, type TemplateResult } from "lit-html";
import type { Problem } from "../../../../bindings/types/campaign.ts";
import { valueOf } from "../../../ui/dom.ts";
import { capitalise } from "../../../../lib/text/format.ts";
import { readNumber, readPercent, showNumber, showPercent } from "../../../ui/typed-numbers.ts";

export interface FieldOptions {
  /** As the engine names it in a problem, such as `arms[1].name`. */
  path: string;
  label: string;
  hint?: string;
}

type Kind = "text" | "long" | "number" | "percent";

/** The engine speaks of fractions and NaN, where the form shows percentages and typed text. */
function reword(reason: string, kind: Kind): string {
  if (reason.endsWith("not NaN")) return "Enter a number, such as 12 or 2.5.";
  if (kind !== "percent") return `${capitalise(reason)}.`;
  return reason.startsWith("and ")
    ? "The two rates must add up to at most 100%."
    : "Must be from 0% to 100%.";
}

/** Draws the inputs of one pass over a form, each with the engine's objection to it. */
export class Fields {
  #problems: readonly Problem[];
  #changed: () => void;
  #drawn = 0;

  constructor(problems: readonly Problem[], changed: () => void) {
    this.#problems = problems;
    this.#changed = changed;
  }

  /** How many problems lie inside a part, such as `arms[1].`. */
  countIn(prefix: string): number {
    return this.#problems.filter(({ field }) => field.startsWith(prefix)).length;
  }

  text<Key extends string>(owner: Record<Key, string>, key: Key, options: FieldOptions) {
    return this.#field("text", owner[key], (text) => (owner[key] = text), options);
  }

  longText<Key extends string>(owner: Record<Key, string>, key: Key, options: FieldOptions) {
    return this.#field("long", owner[key], (text) => (owner[key] = text), options);
  }

  number<Key extends string>(owner: Record<Key, number>, key: Key, options: FieldOptions) {
    const set = (text: string) => (owner[key] = readNumber(text));
    return this.#field("number", showNumber(owner[key]), set, options);
  }

  percent<Key extends string>(owner: Record<Key, number>, key: Key, options: FieldOptions) {
    const set = (text: string) => (owner[key] = readPercent(text));
    return this.#field("percent", showPercent(owner[key]), set, options);
  }

  // Only the default value is bound, which a browser ignores once the field has been typed in.
  #field(
    kind: Kind,
    text: string,
    set: (text: string) => void,
    options: FieldOptions,
  ): TemplateResult {
    const { path, label, hint } = options;
    const id = `campaign-field-${this.#drawn++}`;
    const problem = this.#problems.find(({ field }) => field === path);
    const note = problem ? reword(problem.reason, kind) : hint;
    const describedBy = note ? `${id}-note` : nothing;
    const type = (event: Event) => {
      set(valueOf(event));
      this.#changed();
    };
    return html`<div class="field">
      <label for=${id}>${label}</label>
      ${
        kind === "long"
          ? html`<textarea
              id=${id}
              dir="auto"
              rows="2"
              aria-invalid=${Boolean(problem)}
              aria-describedby=${describedBy}
              .defaultValue=${text}
              @input=${type}
            ></textarea>`
          : html`<input
              id=${id}
              dir=${kind === "text" ? "auto" : "ltr"}
              inputmode=${kind === "text" ? "text" : "decimal"}
              autocomplete="off"
              aria-invalid=${Boolean(problem)}
              aria-describedby=${describedBy}
              value=${text}
              @input=${type}
            />`
      }
      ${note ? html`<span id="${id}-note" class=${problem ? "field-error" : "field-hint"}>${note}</span>` : nothing}
    </div>`;
  }
}
