import { html, render } from "lit-html";
import type { Session } from "../session/session.ts";
import { isChecked } from "../ui/dom.ts";
import type { View } from "../session/context.ts";
import { readPreference, savePreference } from "../platform/storage/preferences.ts";

const commands: Record<string, ((session: Session) => void) | undefined> = {
  p: (session) => session.setView({ playing: !session.view.playing }),
  s: (session) => session.step(),
  f: (session) => session.fastForward(),
};

/** Where a letter is typing, or the run is behind a dialog. */
const busy = "dialog, select, textarea, input:not([type=checkbox], [type=radio], [type=range])";

/** Lists the single-key shortcuts and listens for them. Speech input needs a way to turn them off. */
export const shortcuts: View = (host, { session }) => {
  let enabled = readPreference("shortcuts") !== "off";
  const toggle = (event: Event) => {
    enabled = isChecked(event);
    savePreference("shortcuts", enabled ? "on" : "off");
  };
  const onKey = (event: KeyboardEvent) => {
    if (!enabled || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target instanceof Element && event.target.closest(busy)) return;
    const command = commands[event.key.toLowerCase()];
    if (!command) return;
    event.preventDefault();
    command(session);
  };

  render(
    html`<label class="inline-field muted">
      <input type="checkbox" .checked=${enabled} @change=${toggle} />
      <span
        >Shortcuts: <kbd>P</kbd> pause or resume, <kbd>S</kbd> step, <kbd>F</kbd> fast-forward</span
      >
    </label>`,
    host,
  );
  addEventListener("keydown", onKey);
  return () => removeEventListener("keydown", onKey);
};
