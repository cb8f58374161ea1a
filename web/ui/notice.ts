import { html, nothing, render, type TemplateResult } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { icon } from "./icons.ts";

export { messageOf } from "../../lib/text/problems.ts";

export interface Notice {
  tone?: "info" | "warning" | "error";
  title?: string;
  text: string | TemplateResult;
  actions?: { label: string; run: () => void }[];
  /** On a notice board, a notice replaces the one with the same key, or else the same text. */
  key?: string;
}

/** Posts a notice, and returns what takes it down. */
export type Notify = (notice: Notice) => () => void;

/** With `dismiss`, it has a close button. */
export function notice(
  { tone = "info", title, text, actions = [] }: Notice,
  dismiss?: () => void,
): TemplateResult {
  return html`<div class="notice ${tone}" role=${tone === "error" ? "alert" : nothing}>
    ${icon(tone === "info" ? "info" : "warning")}
    <div class="notice-text">${title ? html`<strong>${title}</strong> ` : nothing}${text}</div>
    ${actions.map(({ label, run }) => html`<button class="small" @click=${run}>${label}</button>`)}
    ${
      dismiss
        ? html`<button class="quiet small" aria-label="Dismiss" @click=${dismiss}>
            ${icon("close")}
          </button>`
        : nothing
    }
  </div>`;
}

/** Makes `host` a place for notices, which a screen reader reads out as they come. */
export function createNoticeBoard(host: HTMLElement): Notify {
  let posted: Notice[] = [];
  const keyOf = ({ key, text }: Notice) => key ?? text;
  const show = (notices: Notice[]) => {
    posted = notices;
    render(
      repeat(posted, keyOf, (item) => notice(item, () => takeDown(item))),
      host,
    );
  };
  const takeDown = (item: Notice) => show(posted.filter((other) => other !== item));

  host.setAttribute("aria-live", "polite");
  return (item) => {
    show([...posted.filter((other) => keyOf(other) !== keyOf(item)), item]);
    return () => takeDown(item);
  };
}
