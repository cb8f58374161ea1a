// What the open tabs of the app tell each other: the documents that each has open, and each save.
import { signal } from "@preact/signals-core";

type Message =
  { tab: number; open: number[]; asking: boolean } | { changed: unknown; tab?: undefined };

/** A tab that has not answered by now has crashed, or is frozen. */
const answerMs = 2000;

const thisTab = Math.random();
const mine = new Map<string, number | undefined>();
const others = signal<{ tab: number; open: number[]; heardAt: number }[]>([]);
let channel: BroadcastChannel | undefined;

/** A page that is going still makes its last save, which must not claim the document again. */
let leaving = false;

function report(asking: boolean): void {
  const open = leaving ? [] : [...mine.values()].flatMap((id) => id ?? []);
  channel?.postMessage({ tab: thisTab, open, asking } satisfies Message);
}

function ask(): void {
  const askedAt = performance.now();
  leaving = false;
  report(true);
  setTimeout(() => {
    others.value = others.value.filter(({ heardAt }) => heardAt >= askedAt);
  }, answerMs);
}

/** Call once storage is known to work, as a browser that refuses it refuses the channel too. */
export function joinTabs(onChanged: (changed: unknown) => void): void {
  if (channel) return;
  channel = new BroadcastChannel("banditscope");
  channel.onmessage = ({ data }: MessageEvent<Message>) => {
    if (data.tab === undefined) {
      onChanged(data.changed);
      return;
    }
    const rest = others.value.filter(({ tab }) => tab !== data.tab);
    others.value = [...rest, { ...data, heardAt: performance.now() }];
    if (data.asking) report(false);
  };
  addEventListener("pagehide", () => {
    leaving = true;
    report(false);
  });
  addEventListener("focus", ask);
  document.addEventListener("visibilitychange", () => document.hidden || ask());
  ask();
}

export function tellChanged(changed: unknown): void {
  channel?.postMessage({ changed } satisfies Message);
}

export function tellOpen(kind: string, id: number | undefined): void {
  if (mine.get(kind) === id) return;
  mine.set(kind, id);
  report(false);
}

export function isOpenElsewhere(id: number | undefined): boolean {
  return others.value.some(({ open }) => id !== undefined && open.includes(id));
}
