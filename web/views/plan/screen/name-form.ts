import { html } from "lit-html";
import { textField } from "../../../ui/fields/index.ts";
import { messageOf } from "../../../ui/notice.ts";
import { stateful } from "../../../ui/state.ts";

/** One text box and its button. `use` refuses the text by throwing; otherwise the box is emptied. */
export const nameForm = (label: string, verb: string, use: (text: string) => unknown, first = "") =>
  stateful({ text: first, problem: "" }, ({ text, problem }, update) => {
    async function submit(event: Event): Promise<void> {
      event.preventDefault();
      try {
        await use(text);
        update({ text: "" });
      } catch (error) {
        update({ problem: messageOf(error) });
      }
    }
    const onChange = (typed: string) => update({ text: typed, problem: "" });
    return html`<form class="row plan-name-form" @submit=${submit}>
      ${textField({ label, layout: "inline", value: text, problem, onChange })}
      <button>${verb}</button>
    </form>`;
  });
