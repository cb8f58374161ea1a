import { html } from "lit-html";
import { panelNames, type PanelName } from "../views/simulate/dashboard/dashboard.ts";
import type { Session } from "../session/session.ts";
import { isLocalPage } from "../platform/address.ts";
import { packRun } from "../../lib/formats/run.ts";
import { Timeline } from "../session/timeline.ts";
import { copyField } from "../ui/copy-field.ts";
import { openDialog } from "../ui/dialog.ts";
import { isChecked, valueOf } from "../ui/dom.ts";
import { capitalise, count } from "../../lib/text/format.ts";
import { messageOf, notice } from "../ui/notice.ts";
import { elementSnippet, frameSnippet, type Embedding } from "./snippets.ts";

const forms = {
  element: { label: "Script tag and element", snippet: elementSnippet },
  frame: { label: "Iframe", snippet: frameSnippet },
};

const themeLabels = { page: "Host page's", auto: "Reader's system", light: "Light", dark: "Dark" };

/** Offers the HTML that puts the run on screen into another page. */
export async function openEmbedDialog(session: Session): Promise<void> {
  const { playing } = session.view;
  session.setView({ playing: false });
  const run = Timeline.of(session).shown();
  const packed = await packRun(run).catch((error: unknown) => ({ problem: messageOf(error) }));
  const dialog = openDialog(document.body, { title: "Embed this run" });
  if (typeof packed !== "string") {
    const advice = "Host the campaign as a file, and give its address in the campaign attribute.";
    dialog.show(notice({ tone: "warning", text: `${packed.problem} ${advice}` }));
    return;
  }

  let form = forms.element;
  let embedding: Embedding = {
    site: location.protocol === "file:" ? "/banditscope/" : new URL(".", location.href).href,
    title: run.campaign.name,
    run: packed,
    panels: [...panelNames],
    theme: "page",
    autoplay: playing,
  };

  function change(changes: Partial<Embedding>): void {
    embedding = { ...embedding, ...changes };
    draw();
  }

  function panelBox(panel: PanelName) {
    const { panels } = embedding;
    const toggle = (event: Event) =>
      change({
        panels: panelNames.filter((name) =>
          name === panel ? isChecked(event) : panels.includes(name),
        ),
      });
    const last = panels.length === 1 && panels[0] === panel;
    return html`<label class="inline-field">
      <input type="checkbox" checked ?disabled=${last} @change=${toggle} />${capitalise(panel)}
    </label>`;
  }

  function formButton(choice: typeof form) {
    const choose = () => {
      form = choice;
      draw();
    };
    return html`<label class="inline-field">
      <input type="radio" name="form" ?checked=${choice === form} @change=${choose} />
      ${choice.label}
    </label>`;
  }

  function draw(): void {
    dialog.show(
      html`<div class="stack">
        <p>Readers start at tick ${count(run.ticks)}, and can go on from there.</p>
        <fieldset>
          <legend>Panels</legend>
          <div class="embed-panels">${panelNames.map(panelBox)}</div>
        </fieldset>
        <div class="embed-options">
          <label class="inline-field">
            Theme
            <select @change=${(event: Event) => change({ theme: valueOf(event) })}>
              ${Object.entries(themeLabels).map(
                ([theme, label]) => html`<option value=${theme}>${label}</option>`,
              )}
            </select>
          </label>
          <label class="inline-field">
            <input
              type="checkbox"
              ?checked=${playing}
              @change=${(event: Event) => change({ autoplay: isChecked(event) })}
            />
            Autoplay
          </label>
        </div>
        <label class="field">
          Where banditscope is hosted
          <input
            value=${embedding.site}
            spellcheck="false"
            @input=${(event: Event) => change({ site: valueOf(event) })}
          />
          <span class="field-hint" ?hidden=${!isLocalPage()}>
            This copy is on your own computer. Give the address of one that your readers can reach.
          </span>
        </label>
        <fieldset>
          <legend>Form</legend>
          <div class="embed-options">${Object.values(forms).map(formButton)}</div>
        </fieldset>
        ${copyField({ label: "Snippet", text: form.snippet(embedding), rows: 5 })}
      </div>`,
    );
  }
  draw();
}
