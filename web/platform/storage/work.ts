import { refuseNewer } from "../../../lib/formats/stored.ts";
import { listEntries, readDocument, writeDocument, type Entry } from "./database.ts";
import { causeOf, reportStorageProblem } from "./problems.ts";
import { claim, keepUnwritten, readUnwritten, rememberedId, rememberId } from "./tab.ts";

/** One kind of work that the page keeps, such as a run or imported results. */
export interface WorkKind<Value> {
  kind: string;
  /** Raise it when the format changes, and teach `read` the older one. */
  version: number;
  /** Checks a stored value of this version or an earlier one, and throws if it is damaged. */
  read(stored: unknown, version: number): Value;
  /** Its line in the list of saved work. */
  title(value: Value): string;
  /** The same work as a file that the page can open again. */
  file(value: Value): File;
}

/** A saved document's value. Throws a message for the user, and never changes what is stored. */
export async function loadDocument<Value>(kind: WorkKind<Value>, id: number) {
  const { entry, value } = await readDocument(id);
  if (!entry) throw new Error("This saved work has been deleted.");
  const name = `The saved work “${entry.title}”`;
  refuseNewer(name, entry.version, kind.version);
  try {
    return { entry, value: kind.read(value, entry.version) };
  } catch (cause) {
    throw new Error(`${name} is damaged. ${(cause as Error).message}`, { cause });
  }
}

/** A write that was under way when the page was left may still land, this soon after. */
const lateWriteMs = 500;

/** Where one document's saves go. */
interface Place<Value> {
  entry?: Entry;
  release?: (() => void) | null;
  /** The latest save, until it is on disk. */
  unwritten?: { value: Value };
}

/** This tab's document of one kind. It never writes over a document that another tab has open. */
export class Work<Value> {
  /** As last opened or saved; undefined if there is none. It must be plain JSON. */
  value: Value | undefined;
  readonly #kind: WorkKind<Value>;
  #place: Place<Value> = {};
  #queue = Promise.resolve();

  constructor(kind: WorkKind<Value>) {
    this.#kind = kind;
    addEventListener("pagehide", () => {
      const { entry, unwritten } = this.#place;
      if (unwritten)
        keepUnwritten(kind.kind, {
          id: entry?.id,
          leftAt: Date.now(),
          version: kind.version,
          ...unwritten,
        });
    });
  }

  /**
   * Opens the document that this tab had before a reload, or else the newest of its kind. It never
   * rejects: a document that cannot be opened is reported and left as it is.
   */
  async resume(): Promise<Value | undefined> {
    const { kind, version } = this.#kind;
    // Storage that is refused holds nothing, and the first save says so.
    const entries = (await listEntries().catch(() => [])).filter((entry) => entry.kind === kind);
    const find = (wanted?: number) => entries.find(({ id }) => id === wanted);
    const unwritten = readUnwritten(kind);
    const entry = unwritten ? find(unwritten.id) : (find(rememberedId(kind)) ?? entries[0]);
    try {
      if (entry) await this.open(entry.id);
      if (unwritten && unwritten.version <= version) {
        // Another tab may have gone on with the document while this one was away.
        if (entry && entry.savedAt > unwritten.leftAt + lateWriteMs) this.startNew();
        void this.save(this.#kind.read(unwritten.value, unwritten.version));
      }
    } catch (error) {
      const message = `${(error as Error).message} It has been left as it is.`;
      reportStorageProblem({ kind: `unread ${kind}`, message });
    }
    return this.value;
  }

  /** Turns to a saved document. If another tab has it, the first save makes a copy. */
  async open(id: number): Promise<Value> {
    await this.#queue;
    const { entry, value } = await loadDocument(this.#kind, id);
    const release = this.#place.entry?.id === id ? this.#place.release : await claim(id);
    if (release !== this.#place.release) this.startNew();
    this.#place = release ? { entry, release } : {};
    rememberId(this.#kind.kind, id);
    return (this.value = value);
  }

  /** Leaves the document as it was last saved. The next save starts another. */
  startNew(): void {
    const left = this.#place;
    this.#place = {};
    this.#queue = this.#queue.then(() => left.release?.());
  }

  /**
   * Never rejects: the page reports a failure, and offers the work as a file. Of saves that come
   * faster than they can be written, only the latest is.
   */
  save(value: Value): Promise<void> {
    const place = this.#place;
    const save = { value };
    this.value = value;
    place.unwritten = save;
    return (this.#queue = this.#queue.then(async () => {
      if (place.unwritten !== save || !(await this.#write(place, value))) return;
      if (place.unwritten === save) delete place.unwritten;
    }));
  }

  async #write(place: Place<Value>, value: Value): Promise<boolean> {
    const { kind, version } = this.#kind;
    try {
      const about = { kind, version, title: this.#kind.title(value) };
      const previous = place.entry;
      place.entry = await writeDocument(about, value, previous);
      if (place === this.#place) rememberId(kind, place.entry.id);
      if (!this.#place.unwritten || this.#place.unwritten.value === value)
        keepUnwritten(kind, null);
      if (place.entry.id !== previous?.id) {
        place.release?.();
        place.release = await claim(place.entry.id);
      }
      reportStorageProblem({ kind, message: null });
      return true;
    } catch (error) {
      reportStorageProblem({
        kind,
        message: `${causeOf(error)}, so your latest work is not saved. Download it to keep it.`,
        file: () => this.#kind.file(this.value ?? value),
      });
      return false;
    }
  }
}

export async function openWork<Value>(kind: WorkKind<Value>): Promise<Work<Value>> {
  const work = new Work(kind);
  await work.resume();
  return work;
}
