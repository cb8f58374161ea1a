import { html, nothing, type TemplateResult } from "lit-html";
import { AsyncDirective, directive } from "lit-html/async-directive.js";
import { icon } from "../icons.ts";

export interface Panel {
  title: string;
  /** Follows the title, to say what the numbers cover. */
  scope?: string;
  /** Explains the numbers now on screen. A function is called only while it is open. */
  help?: TemplateResult | string | (() => TemplateResult);
  tools?: unknown;
  body: unknown;
}

class PanelFrame extends AsyncDirective {
  #helpOpen = false;

  render(content: Panel): TemplateResult {
    const { title, scope, help, tools, body } = content;
    const toggle = () => {
      this.#helpOpen = !this.#helpOpen;
      this.setValue(this.render(content));
    };
    return html`<section class="panel">
      <div class="panel-head">
        <h2>${title} ${scope ? html`<bdi class="panel-scope">${scope}</bdi>` : nothing}</h2>
        ${tools}
        ${
          help
            ? html`<button
                class="quiet small help"
                aria-label="How to read this: ${title}"
                aria-expanded=${this.#helpOpen}
                @click=${toggle}
              >
                ${icon("help")}<span>How to read this</span>
              </button>`
            : nothing
        }
      </div>
      ${
        this.#helpOpen
          ? html`<div class="panel-help">${typeof help === "function" ? help() : help}</div>`
          : nothing
      }
      ${body}
    </section>`;
  }
}

/** A titled section with its "How to read this". */
export const panel = directive(PanelFrame);
