import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { valueOf } from "../dom.ts";
import { field, type Control, type Field } from "./field.ts";
import { isUnfinished, readNumber, readPercent, toPercentage } from "./numbers.ts";

/** With a `placeholder`, which says what an empty box means, the value may be undefined. */
type MaybeEmpty<Value> =
  | (Field<Value> & { placeholder?: undefined })
  | (Field<Value | undefined> & { placeholder: string });

interface Range<Value> {
  min?: Value;
  max?: Value;
}

interface Box extends Pick<Field<unknown>, "name" | "disabled"> {
  placeholder?: string;
  autofocus?: boolean;
  type?: "text" | "date";
  inputMode?: "numeric" | "decimal";
  /** The text that an arrow key leads to. */
  step?: (text: string, by: number) => string | undefined;
}

const arrows: Record<string, number | undefined> = { ArrowUp: 1, ArrowDown: -1 };

function box(options: Box, { id, text, invalid, describedBy, enter, finish }: Control) {
  const { name, disabled, placeholder, autofocus, type = "text", inputMode, step } = options;
  const onKey = (event: KeyboardEvent) => {
    const by = arrows[event.key];
    const stepped = by && step?.(valueOf(event), by);
    if (stepped) {
      event.preventDefault();
      enter(stepped);
    }
    if (stepped || (event.key === "Enter" && !event.isComposing)) finish();
  };
  return html`<input
    id=${id}
    type=${type}
    role=${step ? "spinbutton" : nothing}
    inputmode=${inputMode ?? nothing}
    dir=${inputMode ? "ltr" : "auto"}
    autocomplete="off"
    placeholder=${placeholder ?? nothing}
    aria-label=${name ?? nothing}
    aria-invalid=${invalid}
    aria-describedby=${describedBy}
    ?autofocus=${autofocus}
    ?disabled=${disabled}
    .value=${live(text)}
    @input=${(event: Event) => enter(valueOf(event))}
    @keydown=${onKey}
    @blur=${finish}
  />`;
}

export interface TextField extends Field<string> {
  placeholder?: string;
  autofocus?: boolean;
  /** Makes it a text area of this many lines. */
  rows?: number;
  /** What to say if it is left blank, such as "Enter a name." Without this, it may be. */
  required?: string;
}

/** Its value has no space at either end. */
export function textField(options: TextField): unknown {
  const { name, rows, required, placeholder, disabled } = options;
  const area = ({ id, text, invalid, describedBy, enter, finish }: Control) =>
    html`<textarea
      id=${id}
      dir="auto"
      rows=${rows}
      placeholder=${placeholder ?? nothing}
      aria-label=${name ?? nothing}
      aria-invalid=${invalid}
      aria-describedby=${describedBy}
      ?disabled=${disabled}
      .value=${live(text)}
      @input=${(event: Event) => enter(valueOf(event))}
      @blur=${finish}
    ></textarea>`;
  return field(options, {
    className: "field-text",
    typed: true,
    show: (text) => text,
    read(text) {
      if (required && !text.trim()) throw new Error(required);
      return text.trim();
    },
    draw: (control) => (rows ? area(control) : box(options, control)),
  });
}

function rangeWords(low: string | undefined, high: string | undefined): string {
  if (low && high) return ` from ${low} to ${high}`;
  return low ? `, ${low} or more` : high ? `, ${high} or less` : ", such as 12 or 2.5";
}

interface Scale {
  className: string;
  noun: string;
  whole?: boolean;
  read: (text: string) => number;
  /** The number that stands for a value on screen. */
  shown: (value: number) => number;
}

function scaleField(options: MaybeEmpty<number> & Range<number>, scale: Scale): unknown {
  const { min, max, placeholder } = options;
  const show = (value?: number) => (Number.isFinite(value) ? String(scale.shown(value ?? 0)) : "");
  const bound = (value?: number) =>
    value === undefined
      ? undefined
      : scale.shown(value).toLocaleString("en", { maximumFractionDigits: 20 });
  const fits = (value: number) =>
    (scale.whole ? Number.isSafeInteger(value) : Number.isFinite(value)) &&
    value >= (min ?? value) &&
    value <= (max ?? value);
  const step = (text: string, by: number) => {
    const next = scale.read(String(Number((scale.shown(scale.read(text)) + by).toPrecision(16))));
    return fits(next) ? show(next) : undefined;
  };
  return field(options as Field<number | undefined>, {
    className: scale.className,
    typed: true,
    show,
    read(text) {
      if (placeholder !== undefined && !text.trim()) return undefined;
      if (fits(scale.read(text))) return scale.read(text);
      throw new Error(`Enter a ${scale.noun}${rangeWords(bound(min), bound(max))}.`);
    },
    isUnfinished,
    draw: (control) =>
      box({ ...options, step, inputMode: scale.whole ? "numeric" : "decimal" }, control),
  });
}

/** A `whole` number is 0 or more, unless it has another `min`. */
export function numberField(
  options: MaybeEmpty<number> & Range<number> & { whole?: boolean },
): unknown {
  const { whole } = options;
  return scaleField(whole ? { ...options, min: options.min ?? 0 } : options, {
    className: "field-number",
    noun: whole ? "whole number" : "number",
    whole,
    read: (text) => readNumber(text, whole),
    shown: (value) => value,
  });
}

/** The value and its range are shares of 1, and are shown and typed as percentages. */
export function percentField(options: MaybeEmpty<number> & Range<number>): unknown {
  return scaleField(
    { ...options, min: options.min ?? 0, max: options.max ?? 1 },
    { className: "field-percent", noun: "percentage", read: readPercent, shown: toPercentage },
  );
}

/** The value and its range are written YYYY-MM-DD. */
export function dateField(options: MaybeEmpty<string> & Range<string>): unknown {
  const { min = "1970-01-01", max = "2999-12-31", placeholder } = options;
  return field(options as Field<string | undefined>, {
    className: "field-date",
    typed: true,
    show: (date) => date ?? "",
    read(text) {
      if (placeholder !== undefined && !text) return undefined;
      if (text.length === min.length && text >= min && text <= max) return text;
      throw new Error(`Enter a date from ${min} to ${max}.`);
    },
    // A browser gives the year 0002, and then 0020, on the way to 2026.
    isUnfinished: (text) => text < "1000",
    draw: (control) => box({ ...options, type: "date" }, control),
  });
}
