/** Awaits the import of an optional peer dependency, and says what to install when it fails. */
export async function importPeer<T>(call: string, install: string, load: () => Promise<T>): Promise<T> {
  try {
    return await load();
  } catch (cause) {
    const detail = cause instanceof Error ? cause.message : String(cause);
    throw new Error(`${call}: an optional package did not load (${detail}). Run: npm install ${install}`, {
      cause,
    });
  }
}
