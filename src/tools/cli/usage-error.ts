/** A command was called wrongly. The dispatcher prints the message with the command's usage, and exits with 2. */
export class UsageError extends Error {
  override readonly name = "UsageError";
}
