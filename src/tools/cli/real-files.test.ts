import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { describe, expect, it } from "vitest";
import { checkFile } from "./check.js";
import { summarize } from "./summaries.js";

// Files from public projects, under licences of their own. They are kept beside the repository, not in it.
const folder = fileURLToPath(new URL("../../../../shared/files/", import.meta.url));
const isPresent = existsSync(`${folder}expected.json`);
const expected = isPresent ? Object.entries(JSON.parse(readFileSync(`${folder}expected.json`, "utf8"))) : [];

describe.skipIf(!isPresent)("artists' real files", () => {
  it("give their expected summaries", async () => {
    for (const [name, summary] of expected) {
      const { contents, errors } = await checkFile(folder + name);
      expect(contents?.summary ?? errors, name).toEqual(summary);
    }
  });

  it("read the same with a byte-order mark and CRLF", async () => {
    const resave = (path) => Buffer.from(`\uFEFF${readFileSync(path, "utf8").replace(/\r?\n/g, "\r\n")}`);
    for (const [name, summary] of expected) {
      expect((await summarize(resave(folder + name), folder + name, resave)).summary, name).toEqual(summary);
    }
  });
});
