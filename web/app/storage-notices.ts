import type { AppContext } from "../session/context.ts";
import { download } from "../ui/download.ts";
import { onStorageProblem } from "../platform/storage/problems.ts";

/** Shows each problem once, however many saves fail, and takes it down when a save succeeds. */
export function showStorageProblems(app: AppContext): void {
  const shown = new Map<string, () => void>();
  onStorageProblem(({ kind, message, file }) => {
    if (message === null) {
      shown.get(kind)?.();
      shown.delete(kind);
    } else if (!shown.has(kind)) {
      const save = (made: File) => download(made.name, made);
      const actions = file && [{ label: "Download", run: () => save(file()) }];
      shown.set(kind, app.notify({ tone: "warning", key: kind, text: message, actions }));
    }
  });
}
