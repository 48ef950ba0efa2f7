export { checkOptions } from "./options.js";
export { Simulator } from "./simulator.js";
export { renderReport, type ReportedFinding, type ReportImage } from "./report.js";
export { JobRunner } from "./job-runner.js";
export { MAX_JOBS_AHEAD, search } from "./search.js";
export { detectionOf } from "./detector.js";
export { shorten } from "./shorten.js";
export { surveyGame } from "./survey.js";
export { WorkerLostError, type Hang, type SearchWorker } from "./workers.js";
