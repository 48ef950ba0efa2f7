declare const process: { env: { NODE_ENV?: string } };

/** False in a production build, where bundlers replace `process.env.NODE_ENV`. */
export function isDev(): boolean {
  try {
    return process.env.NODE_ENV !== "production";
  } catch {
    return true;
  }
}

/** Points out a likely mistake, in development builds only. */
export function devWarn(message: string): void {
  if (isDev()) console.warn(`[reprise] ${message}`);
}
