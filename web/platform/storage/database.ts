import { openDB, type DBSchema, type IDBPDatabase } from "idb";

/** What is known of a document without reading it. */
export interface Entry {
  id: number;
  kind: string;
  /** Of the value's format, which belongs to the kind. */
  version: number;
  title: string;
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
  }).catch((error: unknown) => {
    forget();
    throw error;
  });
  return connection;
}

/** Newest first. */
export async function listEntries(): Promise<Entry[]> {
  const entries = await (await connect()).getAll("entries");
  return entries.sort((a, b) => b.savedAt - a.savedAt || b.id - a.id);
}

export async function readDocument(id: number): Promise<{ entry?: Entry; value: unknown }> {
  const transaction = (await connect()).transaction(stores);
  const [entry, value] = await Promise.all([
    transaction.objectStore("entries").get(id),
    transaction.objectStore("values").get(id),
  ]);
  return { entry, value };
}

/**
 * Replaces `over` only if nobody has saved over it since, and otherwise adds a document. It is one
 * transaction, so a crash or a full disk leaves the earlier document whole.
 */
export async function writeDocument(
  about: Pick<Entry, "kind" | "version" | "title">,
  value: unknown,
  over?: Entry,
): Promise<Entry> {
  const transaction = (await connect()).transaction(stores, "readwrite", { durability: "strict" });
  async function write(): Promise<Entry> {
    const entries = transaction.objectStore("entries");
    const stored = over && (await entries.get(over.id));
    const kept = stored && stored.revision === over.revision ? { id: stored.id } : {};
    const entry = { ...about, ...kept, savedAt: Date.now(), revision: (over?.revision ?? 0) + 1 };
    const id = await entries.put(entry as Entry);
    try {
      await transaction.objectStore("values").put(value, id);
    } catch (error) {
      // An error thrown by `put` itself, unlike a failed request, would let the entry commit alone.
      if (!transaction.error) transaction.abort();
      throw error;
    }
    return { ...entry, id };
  }
  // A full disk shows only as the transaction's abort, after each request has succeeded.
  const [entry] = await Promise.all([write(), transaction.done]);
  return entry;
}

export async function deleteDocument(id: number): Promise<void> {
  const transaction = (await connect()).transaction(stores, "readwrite");
  await Promise.all([
    ...stores.map((store) => transaction.objectStore(store).delete(id)),
    transaction.done,
  ]);
}
