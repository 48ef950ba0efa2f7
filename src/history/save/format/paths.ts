/** One step of a path in a file. A key that could be taken for two is quoted. */
export function step(key: unknown): string {
  const text = String(key);
  return /^[\w$:-]+$/.test(text) ? text : JSON.stringify(text);
}

/** The steps of a path, each with its ordinal if it has one. */
export function stepsOf(path: string): string[] {
  return path.match(/(?:"(?:[^"\\]|\\.)*"|[^."])+/g) ?? [];
}
