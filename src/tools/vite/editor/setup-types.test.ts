import { mkdirSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, it, onTestFinished } from "vitest";
import { gameSurveyor } from "./setup-types.js";

it("names the TypeScript to install in a project that has version 7", () => {
  const root = mkdtempSync(join(tmpdir(), "reprise-survey-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  mkdirSync(join(root, "node_modules"));
  const seven = fileURLToPath(new URL("../../../../node_modules/@typescript/native", import.meta.url));
  symlinkSync(seven, join(root, "node_modules/typescript"), "junction");

  expect(() => gameSurveyor(root)([])).toThrow(/with TypeScript 7\.\S+\. Run npm install -D typescript@6/);
});
