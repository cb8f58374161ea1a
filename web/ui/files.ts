/** Opens the browser's file picker. `onFile` is not called if the user cancels. */
export function pickFile(accept: string, onFile: (file: File) => void): void {
  const input = document.createElement("input");
  input.type = "file";
  input.accept = accept;
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    if (file) onFile(file);
  });
  input.click();
}

/**
 * Takes files dropped on `zone`, which has the class `dropping` while some are held over it. An
 * inner zone keeps its files from an outer one.
 */
export function acceptDrops(zone: HTMLElement, onFiles: (files: File[]) => void): () => void {
  const listening = new AbortController();
  const on = (type: "dragover" | "dragleave" | "drop", then?: (files: File[]) => void) =>
    zone.addEventListener(
      type,
      (event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        event.stopPropagation();
        zone.classList.toggle("dropping", type === "dragover");
        then?.([...event.dataTransfer.files]);
      },
      { signal: listening.signal },
    );
  on("dragover");
  on("dragleave");
  on("drop", onFiles);
  return () => listening.abort();
}
