import { html, render } from "lit-html";
import type { View } from "../session/context.ts";
import { openEmbedDialog } from "../embed/embed-dialog.ts";
import { exportLog } from "../views/simulate/share/log-export.ts";
import { mountRewind } from "../views/simulate/share/rewind.ts";
import { openShareDialog } from "../views/simulate/share/share-dialog.ts";
import { openLinkForm } from "../session/open-link.ts";
import { openDialog } from "../ui/dialog.ts";

export const shareButtons: View = (host, app) => {
  render(
    html`<button class="small" @click=${() => openShareDialog(app)}>Share</button>
      <button class="small" @click=${() => openEmbedDialog(app.session)}>Embed</button>
      <button class="small" @click=${() => exportLog(app)}>Export log</button>`,
    host,
  );
  return () => undefined;
};

export const savedWorkButton: View = (host, app) => {
  // Imported late, because it brings in every kind of work.
  const open = async () => (await import("./saved-work-dialog.ts")).openSavedWork(app);
  render(html`<button class="small" @click=${open}>Saved work</button>`, host);
  return () => undefined;
};

export const openLinkButton: View = (host, app) => {
  const open = () => {
    const dialog = openDialog(document.body, { title: "Open a link" });
    dialog.show(openLinkForm(app, dialog.close));
    dialog.body.querySelector("input")?.focus();
  };
  render(html`<button class="small" @click=${open}>Open a link</button>`, host);
  return () => undefined;
};

export const rewindSlider: View = (host, app) => mountRewind(host, app.session);
