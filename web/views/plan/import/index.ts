export { openResults, type ResultsStore } from "./store.ts";
export { mountImporter } from "./view.ts";
