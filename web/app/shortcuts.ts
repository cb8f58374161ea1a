import { html, render } from "lit-html";
import type { Session } from "../session/session.ts";
import { checkboxField } from "../ui/fields/index.ts";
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
  const toggle = (on: boolean) => {
    enabled = on;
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
    checkboxField({
      label: html`<span class="muted"
        >Shortcuts: <kbd>P</kbd> pause or resume, <kbd>S</kbd> step, <kbd>F</kbd> fast-forward</span
      >`,
      value: enabled,
      onChange: toggle,
    }),
    host,
  );
  addEventListener("keydown", onKey);
  return () => removeEventListener("keydown", onKey);
};
