// What these tests do to the app's page, as a user would.
import { expect } from "vitest";
import { packRun, unpackRun } from "../../../lib/index.ts";

export const routeOf = async (record) => `#/simulate?run=${await packRun(record)}`;

/** The first of that name: advice further down the page may repeat a control. */
export const button = (within, name) => within.getByRole("button", { name, exact: true }).first();

export const tickField = (page) => page.getByRole("spinbutton", { name: "Tick", exact: true });

export const expectTick = (page, tick) =>
  expect.poll(() => tickField(page).inputValue()).toBe(String(tick));

/** The run on screen, as the Share dialog gives it. */
export async function sharedRun(page) {
  await button(page, "Share").click();
  const link = await page.getByRole("textbox", { name: "Link", exact: true }).inputValue();
  await button(page.getByRole("dialog"), "Close").click();
  return unpackRun(link);
}

/** Runs in a page of the site. Adds documents, and gives all that are stored, oldest first. */
async function useDatabase(added) {
  const done = (request) =>
    new Promise((resolve, reject) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });
  const opening = indexedDB.open("banditscope", 1);
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore("entries", { keyPath: "id", autoIncrement: true });
    opening.result.createObjectStore("values");
  };
  const database = await done(opening);
  const transaction = database.transaction(["entries", "values"], "readwrite");
  const [entries, values] = ["entries", "values"].map((name) => transaction.objectStore(name));
  for (const { entry, value } of added) {
    entries.put(entry);
    values.put(value, entry.id);
  }
  const stored = await Promise.all([done(entries.getAll()), done(values.getAll())]);
  await new Promise((resolve) => (transaction.oncomplete = resolve));
  database.close();
  return stored[0].map((entry, at) => ({ entry, value: stored[1][at] }));
}

export const documentsIn = (page, added = []) => page.evaluate(useDatabase, added);

export const savedRuns = async (page) =>
  (await documentsIn(page)).filter(({ entry }) => entry.kind === "run").map(({ value }) => value);

export const expectSavedTicks = (page, ticks) =>
  expect.poll(async () => (await savedRuns(page)).map((run) => run.ticks)).toEqual(ticks);
