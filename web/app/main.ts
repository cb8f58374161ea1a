// The page and its workers run one script, so that it holds the code that they share only once.
if (typeof document === "undefined") void import("./worker.ts");
else void import("./page.ts");
