import { html, nothing, render } from "lit-html";
import { mountDashboard, type PanelName } from "../views/simulate/dashboard/dashboard.ts";
import type { Session } from "../session/session.ts";
import type { SlotContent } from "../session/slots.ts";
import { mountAdvice } from "../views/simulate/scenarios/advice.ts";
import { mountBrief } from "../views/simulate/scenarios/brief.ts";
import { mountRewind } from "../views/simulate/share/rewind.ts";
import { find } from "../ui/dom.ts";
import { icon } from "../ui/icons.ts";
import { notice } from "../ui/notice.ts";
import { keepDrawn } from "../ui/state.ts";

/** `element.css`, which the build puts here as text. */
declare const ELEMENT_STYLES: string;

/** Unlike a style element, a constructed sheet needs no leave from the host page's CSP. */
let sheet: CSSStyleSheet | undefined;

/** Whatever moves by itself must offer a pause, also without the controls panel. */
const pauseButton: SlotContent = (host, session) =>
  keepDrawn(host, () => {
    const { playing } = session.view;
    return html`<button class="small play" @click=${() => session.setView({ playing: !playing })}>
      ${icon(playing ? "pause" : "play")}${playing ? "Pause" : "Play"}
    </button>`;
  });

/** What is drawn in the element's shadow root. */
export class Frame {
  readonly #status: HTMLElement;
  readonly #board: HTMLElement;
  #unmount: (() => void) | undefined;

  constructor(root: ShadowRoot) {
    if (!sheet) {
      sheet = new CSSStyleSheet();
      sheet.replaceSync(ELEMENT_STYLES);
    }
    root.adoptedStyleSheets = [sheet];
    render(html`<div class="embedded"><div class="embedded-status"></div></div>`, root);
    this.#board = find(root, ".embedded");
    this.#status = find(root, ".embedded-status");
  }

  showProgress(replay?: { tick: number; of: number; cancel: () => void }): void {
    render(
      replay
        ? html`<div class="row">
            <progress aria-label="Replay" max=${replay.of} value=${replay.tick}></progress>
            <button class="small" @click=${replay.cancel}>Cancel</button>
          </div>`
        : html`<p class="muted">Starting banditscope…</p>`,
      this.#status,
    );
  }

  showProblem(text: string | null): void {
    render(text ? notice({ tone: "error", title: "banditscope:", text }) : nothing, this.#status);
  }

  showRun(session: Session, panels: PanelName[] | undefined, autoplay: boolean): void {
    const hasControls = panels?.includes("controls") ?? true;
    const slots = hasControls
      ? { timeline: [mountRewind], hints: [mountBrief], notices: [mountAdvice] }
      : { toolbar: autoplay ? [pauseButton] : [] };
    this.#unmount?.();
    this.#unmount = mountDashboard(this.#board, session, { panels, slots });
  }

  clear(): void {
    this.#unmount?.();
    this.#unmount = undefined;
    this.showProblem(null);
    for (const dialog of this.#board.parentNode?.querySelectorAll("dialog") ?? []) dialog.close();
  }
}
