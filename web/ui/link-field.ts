import { html, nothing, type TemplateResult } from "lit-html";
import { isLocalPage } from "../platform/address.ts";
import { copyField } from "./copy-field.ts";

/** A link to copy, with how to open it if it has no address that others can reach. */
export function linkField(link: string): TemplateResult {
  return html`${copyField({ label: "Link", text: link, rows: 3 })}
  ${
    isLocalPage()
      ? html`<p class="fine">
          This copy of banditscope is on your own computer, so others cannot follow the link. They
          can paste it into <strong>Open a link</strong>, at the foot of any copy.
        </p>`
      : nothing
  }`;
}
