import "fake-indexeddb/auto";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll, describe, expect, it } from "vitest";
import {
  CorruptPayloadError,
  fileAdapter,
  indexedDbAdapter,
  InvalidKeyError,
  localStorageAdapter,
  memoryAdapter,
  nodeFileStore,
} from "../index.js";

const root = mkdtempSync(join(tmpdir(), "reprise-saves-"));
afterAll(() => rmSync(root, { recursive: true }));

describe.each([
  ["memory", () => memoryAdapter()],
  ["IndexedDB", () => indexedDbAdapter({ namespace: "test" })],
  ["files", () => fileAdapter({ store: nodeFileStore(join(root, "new folder", "é")) })],
])("the adapter for %s", (_, make) => {
  it("reads, lists and deletes, in the order of the calls", async () => {
    const adapter = make();
    expect([await adapter.read("a/d"), await adapter.list("")]).toEqual([null, []]);
    const results = await Promise.all([
      adapter.write("a/d", "1"),
      adapter.write("a/D", "é\n😀"),
      adapter.write("a/d", "2"),
      adapter.read("a/d"),
      adapter.write("b/d", ""),
      adapter.delete("a/d"),
      adapter.delete("none"),
    ]);
    expect([results[3], await adapter.read("a/D"), await adapter.read("b/d")]).toEqual(["2", "é\n😀", ""]);
    expect(await adapter.list("a/")).toEqual(["a/D"]);
  });
});

it("says what to use where there is no localStorage", async () => {
  await expect(localStorageAdapter().read("a")).rejects.toThrow(/In Node use fileAdapter/);
});

describe("fileAdapter", () => {
  /** A folder whose process dies at a chosen change, leaving that write torn. */
  function fragile() {
    const files = new Map();
    const fuse = { changesLeft: Infinity, fraction: 0 };
    const change = (whole, torn) => {
      if (fuse.changesLeft-- > 0) return void whole();
      if (fuse.changesLeft === -1) torn();
      throw new Error("no space left");
    };
    const store = {
      read: async (name) => files.get(name) ?? null,
      write: async (name, text) =>
        change(
          () => files.set(name, text),
          () => files.set(name, text.slice(0, Math.floor(text.length * fuse.fraction))),
        ),
      delete: async (name) => change(() => files.delete(name), Boolean),
      list: async () => [...files.keys()],
    };
    return { files, fuse, store };
  }

  it("has the old value or the new after any run of torn writes and deletes", async () => {
    const attempt = fc.record({
      changesLeft: fc.nat(4),
      fraction: fc.nat(9).map((n) => n / 10),
      deletes: fc.nat(4),
    });
    const property = fc.asyncProperty(fc.array(attempt, { maxLength: 8 }), async (attempts) => {
      const { fuse, store } = fragile();
      let known = null;
      for (const [at, { deletes, ...failure }] of attempts.entries()) {
        const wanted = deletes === 0 ? null : `value ${at}`;
        Object.assign(fuse, failure);
        const adapter = fileAdapter({ store });
        const [{ status }] = await Promise.allSettled([
          wanted ? adapter.write("k", wanted) : adapter.delete("k"),
        ]);
        const restarted = fileAdapter({ store });
        const value = await restarted.read("k");
        expect(status === "fulfilled" ? [wanted] : [known, wanted]).toContain(value);
        expect(await restarted.list("")).toEqual(value === null ? [] : ["k"]);
        known = value;
      }
    });
    await fc.assert(property, { seed: 3, numRuns: 500 });
  });

  it("names its files in base32, reports an edited one, and limits keys to 96 bytes", async () => {
    const { files, store } = fragile();
    const adapter = fileAdapter({ store });
    await adapter.write("foobar", "gold: 1");
    expect([...files.keys()]).toEqual(["k-mzxw6ytboi.sav"]);
    files.set("k-mzxw6ytboi.sav", files.get("k-mzxw6ytboi.sav").replace(": 1", ": 9")).set(".DS_Store", "");
    await expect(adapter.read("foobar")).rejects.toThrow(CorruptPayloadError);
    await adapter.write("é".repeat(48), "");
    await expect(adapter.write("é".repeat(49), "")).rejects.toThrow(InvalidKeyError);
    expect(await adapter.list("")).toEqual(["foobar", "é".repeat(48)]);
  });

  it("never mixes what two writers put in one folder", async () => {
    const folder = join(root, "shared");
    const values = ["a", "b"].map((letter) => letter.repeat(200_000));
    await Promise.all(
      values.map(async (value) => {
        const adapter = fileAdapter({ store: nodeFileStore(folder) });
        for (let i = 0; i < 8; i++) {
          await adapter.write("slot", value);
          expect(values.includes(await adapter.read("slot"))).toBe(true);
        }
      }),
    );
    expect(readdirSync(folder)).toHaveLength(1);
  });
});
