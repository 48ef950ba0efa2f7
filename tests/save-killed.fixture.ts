// Run as a program, it saves a slot, begins to save it again, and stops dead in the middle of a file to be killed.
import { readdirSync, statSync, writeSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { createValue } from "reprise";
import { createSave, fileAdapter, nodeFileStore } from "reprise/save";

// Node writes a file half a megabyte at a time, with a turn of the event loop between.
export const SIZE = 4_000_000;

export const stores = {
  nodeFileStore: (folder) => nodeFileStore(folder),
  "a store that writes in place": (folder) => ({
    ...nodeFileStore(folder),
    write: (name, text) => writeFile(`${folder}/${name}`, text),
  }),
};

if (process.argv[2] === "--save") {
  const [folder, kind, ending] = process.argv.slice(3);
  const save = createSave({ adapter: fileAdapter({ store: stores[kind](folder) }) });
  await save.saveSlot("game", "quick", createValue({ default: "a".repeat(SIZE) }));
  const watch = () => {
    const torn = readdirSync(folder).find((name) => {
      const size = statSync(`${folder}/${name}`, { throwIfNoEntry: false })?.size;
      return name.includes(ending) && size > 0 && size < SIZE / 2;
    });
    if (!torn) return void setImmediate(watch).unref();
    writeSync(1, torn);
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 60_000);
  };
  setImmediate(watch);
  await save.saveSlot("game", "quick", createValue({ default: "b".repeat(SIZE) }));
}
