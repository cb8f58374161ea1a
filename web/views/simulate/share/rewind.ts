import { html, nothing, render } from "lit-html";
import { live } from "lit-html/directives/live.js";
import type { RunRecord } from "../../../../bindings/types/simulation.ts";
import type { SlotContent } from "../../../session/slots.ts";
import { valueOf } from "../../../ui/dom.ts";
import { count } from "../../../../lib/text/format.ts";
import { patienceMs } from "../../../ui/progress-dialog.ts";
import { wasCancelled } from "../../../platform/workers/job.ts";
import { Timeline } from "../../../session/timeline.ts";

const redrawMs = 100;

/** Where interventions fall along the slider, as whole steps of half a percent. */
function marksOf({ interventions, ticks }: RunRecord): number[] {
  return [...new Set(interventions.map(({ tick }) => Math.round((200 * tick) / (ticks || 1)) / 2))];
}

/** The slider that goes back to any earlier tick, and forward again. */
export const mountRewind: SlotContent = (host, session) => {
  const timeline = Timeline.of(session);
  let seeking: { tick: number; reached: number; since: number } | null = null;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function seek(wanted: number): void {
    const tick = Math.max(0, Math.min(timeline.record.ticks, Math.round(wanted)));
    const mine = (seeking = { tick, reached: 0, since: performance.now() });
    const onProgress = (reached: number) => {
      mine.reached = reached;
      drawSoon();
    };
    timeline
      .seek(tick, { onProgress })
      .catch((error: unknown) => {
        if (!wasCancelled(error)) reportError(error);
      })
      .finally(() => {
        if (seeking === mine) seeking = null;
        draw();
      });
  }

  /** A slider whose end moves could not be aimed. */
  const hold = () => session.setView({ playing: false });

  function ending(end: number, tick: number) {
    if (seeking && performance.now() - seeking.since > patienceMs) {
      return html`<progress aria-label="Replay" max=${tick} value=${seeking.reached}></progress>
        <button class="small" @click=${() => timeline.stop()}>Cancel</button>`;
    }
    return html`<span class="rewind-end">of ${count(end)}</span>
      <button class="small quiet" ?disabled=${tick >= end} @click=${() => seek(end)}>
        Latest
      </button>`;
  }

  function draw(): void {
    clearTimeout(timer);
    timer = undefined;
    if (!host.isConnected) return;
    const { record } = timeline;
    const tick = seeking?.tick ?? session.totals().ticks;
    const onValue = (event: Event) => seek(Number(valueOf(event)));
    render(
      html`<div class="rewind" role="group" aria-label="Rewind">
        <span aria-hidden="true">Rewind</span>
        <span class="rewind-track">
          ${marksOf(record).map((at) => html`<i .style=${`left:${at}%`}></i>`)}
          <input
            type="range"
            aria-label="Rewind to tick"
            aria-valuetext=${session.view.playing ? "playing" : nothing}
            min="0"
            max=${Math.max(1, record.ticks)}
            .value=${live(String(tick))}
            ?disabled=${record.ticks === 0}
            @pointerdown=${hold}
            @input=${onValue}
          />
        </span>
        <label class="inline-field">
          Tick
          <input
            type="number"
            min="0"
            max=${record.ticks}
            .value=${String(tick)}
            @pointerdown=${hold}
            @beforeinput=${hold}
            @change=${onValue}
          />
        </label>
        ${ending(record.ticks, tick)}
      </div>`,
      host,
    );
  }

  function drawSoon(): void {
    timer ??= setTimeout(draw, redrawMs);
  }

  const unsubscribe = timeline.subscribe(() => (session.view.playing ? drawSoon() : draw()));
  draw();
  return () => {
    unsubscribe();
    clearTimeout(timer);
    if (seeking) timeline.stop();
  };
};
