import { html, type TemplateResult } from "lit-html";
import { find } from "../../../ui/dom.ts";
import { capitalise, count, plural } from "../../../../lib/text/format.ts";
import { icon } from "../../../ui/icons.ts";
import type { Editing } from "./editing.ts";
import type { Fields } from "./fields.ts";

/** What each section of the editor is drawn from. */
export interface Form {
  editing: Editing;
  fields: Fields;
  /** Makes a change, then checks and draws the draft again. */
  update: (change: () => void) => void;
}

interface ListSection {
  noun: string;
  about: string;
  size: number;
  limit: number;
  add: () => void;
  items: unknown;
}

function sectionOf(event: Event): Element {
  const button = event.currentTarget as Element;
  return button.closest(".editor-section") ?? button;
}

/** A list that can be added to. The focus goes to the new item. */
export function listSection({ update }: Form, section: ListSection): TemplateResult {
  const { noun, about, size, limit, items } = section;
  const add = (event: Event) => {
    update(section.add);
    find(sectionOf(event), ".editor-list > :last-child input").focus();
  };
  return html`<section class="editor-section">
    <h3>${capitalise(plural(noun))}</h3>
    <p class="fine">${about}</p>
    <ul class="editor-list">
      ${items}
    </ul>
    <button class="small editor-add" ?disabled=${size >= limit} @click=${add}>
      ${icon("plus")}${size < limit ? `Add ${noun}` : `The limit is ${count(limit)} ${plural(noun)}`}
    </button>
  </section>`;
}

export function removeButton({ update }: Form, what: string, remove: () => void): TemplateResult {
  const click = (event: Event) => {
    const button = event.currentTarget as Element;
    const add = find(sectionOf(event), ".editor-add");
    update(remove);
    if (!button.isConnected) add.focus({ preventScroll: true });
  };
  return html`<button class="quiet editor-remove" aria-label="Remove ${what}" @click=${click}>
    Remove
  </button>`;
}
