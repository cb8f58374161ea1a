import { rewardCalled } from "../../../../lib/results/headers.ts";
import type { ReadSettings, Results } from "../../../../lib/results/types.ts";
import { isolate } from "../../../../lib/text/format.ts";
import { messageOf, type Notice } from "../../../ui/notice.ts";
import { wasCancelled } from "../../../platform/workers/job.ts";
import { runJob } from "../../../platform/workers/pool.ts";
import {
  currentImports,
  sameCounts,
  sameExport,
  withImport,
} from "../../../../lib/results/imports.ts";
import type { Draft, Reading } from "./job.ts";
import { nothingSaved, readSavedResults, type Import } from "../../../../lib/results/saved.ts";
import type { ResultsStore } from "./store.ts";

const noDraft: Draft = { settings: {} };

const nameOf = ({ file, bookings }: Draft) =>
  [file, bookings].flatMap((part) => part?.name ?? []).join(" with ");

/** What holds for the next file of a shape: not a date, nor a name typed for this file. */
function lasting(settings: ReadSettings): ReadSettings {
  const kept = { ...settings };
  for (const key of ["asOf", "segment", "arm", "sheet", "bookingSheet"] as const)
    kept[key] = undefined;
  return JSON.parse(JSON.stringify(kept)) as ReadSettings;
}

/** Takes files from the user to the store. The store changes only once a file has been read whole. */
export class Importer {
  readonly store: ResultsStore;
  /** The last files read, kept while the page is open so that the reading can be corrected. */
  reading: Reading | undefined;
  progress: { name: string; done: number; cancel: AbortController } | undefined;
  message: Notice | undefined;
  onChange: (() => void) | undefined;
  /** What `reading` became in the store. */
  #entry: Import | undefined;

  constructor(store: ResultsStore) {
    this.store = store;
    store.subscribe(() => {
      if (this.#entry && !store.current.includes(this.#entry)) this.#forget();
      this.onChange?.();
    });
  }

  get isImported(): boolean {
    return this.#entry !== undefined;
  }

  async take(files: File[]): Promise<void> {
    const saved = files.find(({ name }) => /\.json$/i.test(name));
    if (saved) await this.#openSaved(saved);
    else if (files.length > 0) await this.#read(this.reading?.draft ?? noDraft, files);
  }

  /** Reads the same files again with these changes. */
  async correct(changes: Partial<Draft>): Promise<void> {
    await this.#read({ ...(this.reading?.draft ?? noDraft), ...changes }, []);
  }

  /** Sets one option by its path, as a question names it. Undefined goes back to the guess. */
  async answer(option: string, value: unknown): Promise<void> {
    const settings: Record<string, unknown> = { ...this.reading?.draft.settings };
    const [key = "", inner] = option.split(".");
    settings[key] = inner ? { ...(settings[key] as object), [inner]: value } : value;
    if (key === "columns" && (inner === "arm" || inner === "segment")) settings[inner] = undefined;
    await this.correct({ settings });
  }

  dismiss(): void {
    this.#forget();
    this.say(undefined);
  }

  say(message: Notice | undefined): void {
    this.message = message;
    this.onChange?.();
  }

  undo(entry: Import): void {
    const { imports } = this.store.saved;
    const undone = imports.filter((other) => other !== entry);
    this.store.change({ imports: undone });
    const redo = () => {
      this.store.change({ imports });
      this.say(undefined);
    };
    this.say({
      text: `Undid the import of ${isolate(entry.name)}.`,
      actions: [{ label: "Redo", run: redo }],
    });
  }

  nameReward(word: string): void {
    if (word.trim() === "") return;
    const reward = rewardCalled(word);
    for (const entry of this.store.current) this.#amend(entry, { reward });
  }

  startAgain(): void {
    this.store.startWith({ ...nothingSaved, corrections: this.store.saved.corrections });
    this.#forget();
    this.say({ text: "The earlier results and plans are under Saved work." });
  }

  #forget(): void {
    this.#entry = undefined;
    this.reading = undefined;
  }

  async #openSaved(file: File): Promise<void> {
    this.progress?.cancel.abort();
    try {
      const saved = await readSavedResults(file);
      const earlier =
        this.store.rows.length > 0 ? " The earlier results are under Saved work." : "";
      this.#forget();
      this.store.startWith(saved);
      this.say({ text: `Opened ${isolate(file.name)}.${earlier}` });
    } catch (error) {
      this.say({
        tone: "error",
        title: `${isolate(file.name)} was not opened.`,
        text: messageOf(error),
      });
    }
  }

  async #read(draft: Draft, dropped: File[]): Promise<void> {
    this.progress?.cancel.abort();
    const name = dropped.map((file) => file.name).join(" and ") || nameOf(draft);
    const progress = { name, done: 0, cancel: new AbortController() };
    this.progress = progress;
    // An answer given while this reading runs must build on this one's.
    if (this.reading && dropped.length === 0) this.reading = { ...this.reading, draft };
    this.say(undefined);
    const { corrections } = this.store.saved;
    try {
      const reading = await runJob(
        "readImport",
        { draft, dropped, corrections, imported: this.isImported },
        {
          signal: progress.cancel.signal,
          onProgress: (done) => {
            progress.done = done;
            this.onChange?.();
          },
        },
      );
      const another = dropped.some((file) => file.name !== reading.draft.bookings?.name);
      if (another) this.#entry = undefined;
      this.reading = reading;
      if (reading.results) this.#keep(reading, reading.results, dropped.length === 0);
    } catch (error) {
      if (this.progress !== progress) return;
      this.message = wasCancelled(error)
        ? { text: "Cancelled. Nothing was imported." }
        : { tone: "error", title: "Nothing was imported.", text: messageOf(error) };
    }
    if (this.progress === progress) this.progress = undefined;
    this.onChange?.();
  }

  #keep({ draft, preview }: Reading, results: Results, isCorrection: boolean): void {
    const { store } = this;
    const corrections = { ...store.saved.corrections };
    if (preview && isCorrection) corrections[preview.shape] = lasting(draft.settings);
    const name = nameOf(draft);
    if (this.#entry && isCorrection) {
      store.change({ corrections });
      const fits = store.current.every(
        (other) => other === this.#entry || other.reward.one === results.reward.one,
      );
      // Counts of another outcome cannot stay added to the rest.
      this.#amend(this.#entry, { ...results, name, ...(!fits && { mode: "replace" }) });
      return;
    }

    const earlier = store.current;
    const twin = earlier.find((other) => sameExport(other, results));
    if (twin && sameCounts(twin, results)) {
      this.#entry = twin;
      this.message = { text: `${isolate(name)} is already imported, so nothing changed.` };
      return;
    }
    // The same file read anew takes its own place, and leaves what was added to it.
    const mode = twin && twin.reward.one === results.reward.one ? "add" : "replace";
    const entry: Import = { ...results, name, importedAt: new Date().toISOString(), mode };
    this.#entry = entry;
    store.change({ imports: withImport(store.saved.imports, entry), corrections });
  }

  /** The results that the last import replaced, if it could be added to them instead. */
  get replaced(): Import[] {
    const { imports } = this.store.saved;
    const entry = this.#entry;
    if (entry?.mode !== "replace" || imports.at(-1) !== entry) return [];
    return currentImports(imports.slice(0, -1));
  }

  addInstead(): void {
    const entry = this.#entry;
    const other = this.replaced.find(({ reward }) => reward.one !== entry?.reward.one);
    if (!entry) return;
    if (other) {
      const text = `${isolate(other.name)} counts ${other.reward.many}, and this file counts ${entry.reward.many}. If they are the same thing, give them the same word first.`;
      this.say({ tone: "error", title: "Not added.", text });
      return;
    }
    this.#amend(entry, { mode: "add" });
    this.say({
      text: "Added. Addresses are not kept, so anyone who is in both files counts twice.",
    });
  }

  #amend(entry: Import, changes: Partial<Import>): void {
    const amended = { ...entry, ...changes };
    if (this.#entry === entry) this.#entry = amended;
    const imports = this.store.saved.imports.map((other) => (other === entry ? amended : other));
    this.store.change({ imports });
  }
}
