import { signal } from "@preact/signals-core";
import { openDB, type DBSchema, type IDBPDatabase, type IDBPTransaction } from "idb";
import { joinTabs, tellChanged } from "./tabs.ts";

/** What is known of a document without reading it. */
export interface Entry {
  id: number;
  kind: string;
  /** Of the value's format, which belongs to the kind. */
  version: number;
  title: string;
  /** What the user has called it, for a kind whose values have no name of their own. */
  name?: string;
  /** In milliseconds since 1970. */
  savedAt: number;
  /** Goes up with each save. */
  revision: number;
}

interface Schema extends DBSchema {
  entries: { key: number; value: Entry };
  values: { key: number; value: unknown };
}

const stores = ["entries", "values"] as const;
let connection: Promise<IDBPDatabase<Schema>> | undefined;

function connect(): Promise<IDBPDatabase<Schema>> {
  const forget = () => (connection = undefined);
  connection ??= openDB<Schema>("banditscope", 1, {
    upgrade(database) {
      database.createObjectStore("entries", { keyPath: "id", autoIncrement: true });
      database.createObjectStore("values");
    },
    // An open connection would hold up a later release's upgrade in another tab.
    blocking(_current, _wanted, event) {
      (event.target as IDBDatabase).close();
      forget();
    },
    terminated: () => forget(),
  }).then(
    (database) => {
      joinTabs((change) => note(change as Change));
      return database;
    },
    (error: unknown) => {
      forget();
      throw error;
    },
  );
  return connection;
}

const known = signal<readonly Entry[]>([]);
const newestFirst = (a: Entry, b: Entry) => b.savedAt - a.savedAt || b.id - a.id;

interface Change {
  put: Entry[];
  deleted: number[];
}

function note({ put, deleted }: Change): void {
  const gone = new Set([...deleted, ...put.map(({ id }) => id)]);
  known.value = [...known.peek().filter(({ id }) => !gone.has(id)), ...put].sort(newestFirst);
}

/** Newest first. */
export async function listEntries(): Promise<readonly Entry[]> {
  return (known.value = (await (await connect()).getAll("entries")).sort(newestFirst));
}

/** As `listEntries` last gave them, with every tab's changes since. It is a signal's value. */
export const knownEntries = (): readonly Entry[] => known.value;

/** Chosen before a document's first save, so that a save which is repeated makes no second copy. */
export function newId(): number {
  return Date.now() * 1000 + Math.floor(Math.random() * 1000);
}

export interface StoredDocument {
  entry: Entry;
  value: unknown;
}

export async function readDocument(id: number): Promise<StoredDocument> {
  const transaction = (await connect()).transaction(stores);
  const [entry, value] = await Promise.all([
    transaction.objectStore("entries").get(id),
    transaction.objectStore("values").get(id),
  ]);
  if (!entry) throw new Error("This saved work has been deleted.");
  return { entry, value };
}

type Transaction = IDBPTransaction<Schema, typeof stores, "readwrite">;

/** One transaction, so that a crash or a full disk leaves what was stored before it whole. */
async function change(make: (transaction: Transaction) => Promise<Change>): Promise<void> {
  const transaction = (await connect()).transaction(stores, "readwrite", { durability: "strict" });
  const making = make(transaction).catch((error: unknown) => {
    // An error thrown by `put` itself, unlike a failed request, would let the rest commit.
    if (!transaction.error) transaction.abort();
    throw error;
  });
  // A full disk shows only as the transaction's abort, after each request has succeeded.
  const [made] = await Promise.all([making, transaction.done]);
  note(made);
  tellChanged(made);
}

/**
 * Saves over the document if it is still at `revision`, or gone. If someone else has saved it since,
 * this makes a new one.
 */
export async function writeDocument(
  about: Pick<Entry, "id" | "kind" | "version" | "title" | "revision">,
  value: unknown,
): Promise<Entry> {
  let entry = { ...about, savedAt: Date.now(), revision: about.revision + 1 };
  await change(async (transaction) => {
    const stored = await transaction.objectStore("entries").get(about.id);
    if (stored?.revision === about.revision) entry = { ...stored, ...entry };
    else if (stored) entry.id = newId();
    await transaction.objectStore("entries").put(entry);
    await transaction.objectStore("values").put(value, entry.id);
    return { put: [entry], deleted: [] };
  });
  return entry;
}

export async function nameDocument(id: number, name: string | undefined): Promise<void> {
  await change(async (transaction) => {
    const entries = transaction.objectStore("entries");
    const stored = await entries.get(id);
    const put = stored ? [{ ...stored, name }] : [];
    await Promise.all(put.map((entry) => entries.put(entry)));
    return { put, deleted: [] };
  });
}

export async function deleteDocuments(ids: number[]): Promise<void> {
  await change(async (transaction) => {
    await Promise.all(
      stores.flatMap((store) => ids.map((id) => transaction.objectStore(store).delete(id))),
    );
    return { put: [], deleted: ids };
  });
}

/** Puts deleted documents back as they were, but not over any that has been saved again since. */
export async function restoreDocuments(documents: StoredDocument[]): Promise<void> {
  await change(async (transaction) => {
    const present = new Set(await transaction.objectStore("entries").getAllKeys());
    const absent = documents.filter(({ entry }) => !present.has(entry.id));
    for (const { entry, value } of absent) {
      await transaction.objectStore("entries").put(entry);
      await transaction.objectStore("values").put(value, entry.id);
    }
    return { put: absent.map(({ entry }) => entry), deleted: [] };
  });
}

/** Asks the browser not to evict saved work. Firefox asks the user. Plain HTTP and WebKitGTK cannot ask. */
export function askToPersist(): void {
  if ("storage" in navigator) navigator.storage.persist().catch(() => undefined);
}
