import { html, noChange, nothing, type TemplateResult } from "lit-html";
import { AsyncDirective, directive } from "lit-html/async-directive.js";
import { live } from "lit-html/directives/live.js";
import { capitalise, count } from "../../../../lib/text/format.ts";
import { messageOf } from "../../../ui/notice.ts";
import { toPercentage, toShare } from "../../../ui/typed-numbers.ts";

interface NumberField {
  label: unknown;
  /** The whole name, where `label` leans on what is around it. */
  name?: string;
  /** A share, from 0 to 1, is typed as a percentage. */
  kind: "count" | "share";
  value: number | undefined;
  /** Shown while it is empty. Without this, it may not be left empty. */
  placeholder?: string;
  /** Rejects with the reason if the value cannot be used. */
  set: (value: number | undefined) => Promise<void>;
}

const largestCount = 1e9;
const expected = {
  count: `Enter a whole number from 0 to ${count(largestCount)}.`,
  share: "Enter a percentage from 0 to 100.",
};

/** Applies each valid value as it is typed, and never rewrites what is being typed. */
class NumberInput extends AsyncDirective {
  #field?: NumberField;
  /** While the user types, the value from before they began. */
  #before?: { value: number | undefined };
  #error = "";

  render(field: NumberField): TemplateResult {
    this.#field = field;
    const { label, name, kind, value, placeholder } = field;
    const share = kind === "share";
    const text = value === undefined ? "" : String(share ? toPercentage(value) : value);
    return html`<span class="plan-number ${kind}">
      <label class="inline-field">
        <span>${label}</span>
        <input
          type="number"
          min="0"
          max=${share ? 100 : largestCount}
          step=${share ? "any" : 1}
          placeholder=${placeholder ?? nothing}
          aria-label=${name ?? nothing}
          aria-invalid=${this.#error !== ""}
          .value=${this.#before ? noChange : live(text)}
          @input=${this.#take}
          @blur=${this.#leave}
        />${share ? "%" : nothing}
      </label>
      ${this.#error ? html`<span class="field-error" role="alert">${this.#error}</span>` : nothing}
    </span>`;
  }

  #report(error: string): void {
    this.#error = capitalise(error);
    if (this.#field && this.isConnected) this.setValue(this.render(this.#field));
  }

  /** On the way to 150, both 1 and 15 were applied. Neither was meant. */
  #goBack(error: string): void {
    this.#report(error);
    const field = this.#field;
    if (!field || !this.#before || field.value === this.#before.value) return;
    field.set(this.#before.value).catch((cause: unknown) => this.#report(messageOf(cause)));
  }

  #take = (event: Event) => {
    const { value, valueAsNumber, validity } = event.target as HTMLInputElement;
    if (!this.#field) return;
    const { kind, placeholder, set } = this.#field;
    this.#before ??= { value: this.#field.value };
    if (!validity.valid) {
      this.#goBack(expected[kind]);
    } else if (value === "" && placeholder === undefined) {
      this.#goBack("");
    } else {
      this.#report("");
      const typed = kind === "share" ? toShare(valueAsNumber) : valueAsNumber;
      set(value === "" ? undefined : typed).catch((error: unknown) =>
        this.#goBack(messageOf(error)),
      );
    }
  };

  #leave = () => {
    if (this.#error) return;
    this.#before = undefined;
    this.#report("");
  };
}

export const numberField = directive(NumberInput);

/** One text box and its button. The box is emptied once `add` has taken the text. */
export function addForm(label: string, button: string, add: (text: string) => Promise<void>) {
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const form = event.target as HTMLFormElement;
    const input = form.elements[0] as HTMLInputElement;
    add(input.value.normalize().trim().replace(/\s+/g, " ")).then(
      () => form.reset(),
      (error: unknown) => {
        input.setCustomValidity(capitalise(messageOf(error)));
        input.reportValidity();
      },
    );
  };
  const forgetError = (event: Event) => (event.target as HTMLInputElement).setCustomValidity("");
  return html`<form class="row plan-add" @submit=${submit}>
    <label class="inline-field">
      <span class="nowrap">${label}</span>
      <input required pattern=".*\\S.*" maxlength="200" dir="auto" @input=${forgetError} />
    </label>
    <button>${button}</button>
  </form>`;
}

/** One page of a long list, and the buttons that turn it. */
export function paged<Item>(
  items: readonly Item[],
  {
    size,
    page,
    noun,
    turn,
  }: { size: number; page: number; noun: string; turn: (page: number) => void },
) {
  const last = Math.max(Math.ceil(items.length / size) - 1, 0);
  const at = Math.min(page, last);
  const shown = items.slice(at * size, (at + 1) * size);
  const button = (label: string, to: number) =>
    html`<button
      class="small"
      aria-label="${label} ${noun}"
      ?disabled=${to < 0 || to > last}
      @click=${() => turn(to)}
    >
      ${label}
    </button>`;
  const pager = html`<div class="row plan-pager">
    <span class="fine">
      ${capitalise(noun)} ${count(at * size + 1)} to ${count(at * size + shown.length)} of
      ${count(items.length)}
    </span>
    ${button("Previous", at - 1)} ${button("Next", at + 1)}
  </div>`;
  return { shown, pager: last > 0 ? pager : nothing };
}
