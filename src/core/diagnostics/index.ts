export { ErrorBoundary, type CallbackErrorInfo, type CallbackErrorRecord } from "./error-boundary.js";
export { Logger, LogLevel, type LogEntry, type LoggerConfig } from "./logger.js";
