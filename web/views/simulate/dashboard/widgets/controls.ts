import { bisectCenter } from "d3-array";
import { html, nothing } from "lit-html";
import { live as liveValue } from "lit-html/directives/live.js";
import { panel } from "../../../../ui/panels/panel.ts";
import { isChecked, valueOf } from "../../../../ui/dom.ts";
import { belief, count, counted } from "../../../../../lib/text/format.ts";
import { icon } from "../../../../ui/icons.ts";
import { notice } from "../../../../ui/notice.ts";
import { fastForwardTicks, paces, type Session } from "../../../../session/session.ts";
import type { Widget } from "../widget.ts";
import { openInjectDialog } from "./inject-dialog.ts";

function help(session: Session) {
  const { campaign, view } = session;
  const { gate, ticks } = session.totals();
  return html`<p>
      A <strong>tick</strong> is one decision: pick a segment (an audience), pick an arm (a version
      of the email), send it and see what happens. This run has made ${counted(ticks, "tick")}.
      <strong>Pause</strong> stops new ones and loses nothing. <strong>Step</strong> makes one, and
      turns to its segment.
    </p>
    <p>
      <strong>Fast-forward</strong> runs exactly ${count(fastForwardTicks)} ordinary ticks at once.
      The <strong>pace</strong>, now ${counted(view.pace, "tick")} a second, changes only how long
      you wait, never what happens.
    </p>
    <p>
      The <strong>Gate</strong> keeps an arm out of the draw unless all its claims are verified. It
      is ${gate ? "on" : "off, so arms with unproven claims compete too"}. <strong>Inject</strong>
      adds an arm at ${belief(campaign.prior)}. Nothing is known about it, so it is soon tried.
    </p>
    <p>
      <strong>Reset</strong> clears the evidence and returns to the campaign as it was loaded. The
      <strong>seed</strong>, now ${session.record().seed}, fixes the luck: the same seed gives the
      same run, and a new one starts again. Both can be undone.
    </p>`;
}

function clockControls(session: Session) {
  const { playing, pace } = session.view;
  const choosePace = (event: Event) =>
    session.setView({ pace: paces[Number(valueOf(event))] ?? pace });
  return html`<div class="row" role="group" aria-label="Clock">
    <button
      class="primary play"
      @click=${() => session.setView({ playing: !session.view.playing })}
    >
      ${icon(playing ? "pause" : "play")}${playing ? "Pause" : session.totals().ticks ? "Resume" : "Play"}
    </button>
    <button @click=${() => session.step()}>${icon("step")}Step</button>
    <button
      title="Run ${count(fastForwardTicks)} ticks at once"
      @click=${() => session.fastForward()}
    >
      ${icon("forward")}Fast-forward
    </button>
    <span class="inline-field pace">
      <label class="inline-field">
        Pace
        <input
          type="range"
          min="0"
          max=${paces.length - 1}
          aria-valuetext="${counted(pace, "tick")} a second"
          .value=${String(bisectCenter(paces, pace))}
          @input=${choosePace}
        />
      </label>
      <span class="muted" aria-hidden="true">${counted(pace, "tick")}/s</span>
    </span>
  </div>`;
}

function interventions(session: Session) {
  const { gate } = session.totals();
  const chooseSeed = (event: Event) => {
    const input = event.target as HTMLInputElement;
    if (input.reportValidity()) session.setSeed(input.valueAsNumber);
  };
  return html`<div class="row interventions" role="group" aria-label="Interventions">
    <label class="inline-field gate">
      <input
        type="checkbox"
        role="switch"
        .checked=${liveValue(gate)}
        @change=${(event: Event) => session.act({ kind: "gate", on: isChecked(event) })}
      />
      <span>Gate <span aria-hidden="true">${gate ? "on" : "off"}</span></span>
    </label>
    <button @click=${(event: Event) => openInjectDialog(event.currentTarget as Node, session)}>
      ${icon("plus")}Inject an arm
    </button>
    <button @click=${() => session.reset()}>${icon("reset")}Reset</button>
    <label class="inline-field seed">
      Seed
      <input
        type="number"
        required
        min="0"
        max=${Number.MAX_SAFE_INTEGER}
        .value=${String(session.record().seed)}
        @change=${chooseSeed}
      />
    </label>
  </div>`;
}

export const controls: Widget = ({ session, live }) => {
  // The notice goes when it is answered, so the focus moves to a control that stays.
  const answer = (command: () => void) => () => {
    command();
    host.querySelector<HTMLElement>(".play")?.focus({ preventScroll: true });
  };
  const undoNotice = (what: string) =>
    notice(
      {
        text: html`<bdi>${what}</bdi>. The run before it is kept.`,
        actions: [{ label: "Undo", run: answer(() => session.undo()) }],
      },
      answer(() => session.forgetUndo()),
    );

  const host = live(() =>
    panel({
      title: "Controls",
      help: () => help(session),
      tools: [clockControls(session), interventions(session)],
      body: session.undoable ? undoNotice(session.undoable.by) : nothing,
    }),
  );
  return host;
};
