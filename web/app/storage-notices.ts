import { effect } from "@preact/signals-core";
import { storageProblems } from "../platform/storage/problems.ts";
import type { AppContext } from "../session/context.ts";
import { download } from "../ui/download.ts";

const save = (file: File) => download(file.name, file);

/** Shows each problem once, however many saves fail, and takes it down when a save succeeds. */
export function showStorageProblems(app: AppContext): void {
  effect(() => {
    const takeDowns = [...storageProblems.value].map(([key, { message, file }]) => {
      const actions = file && [{ label: "Download", run: () => save(file()) }];
      return app.notify({ tone: "warning", key, text: message, actions });
    });
    return () => takeDowns.forEach((takeDown) => takeDown());
  });
}
