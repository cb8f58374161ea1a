/** `worker.ts`, bundled as a classic script. */
declare const workerSource: string;
export default workerSource;
