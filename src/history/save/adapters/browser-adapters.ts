import { createStore, del, get, keys, set, type UseStore } from "idb-keyval";
import { namespaceOf, type BrowserAdapterOptions, type SaveAdapter } from "./save-adapter.js";

function missing(call: string, what: string): Error {
  return new Error(
    `${call}: there is no ${what} here. In Node use fileAdapter, and in a test memoryAdapter.`,
  );
}

/** Keeps saves in `localStorage`, which holds about 5 MB. A write over that rejects and keeps the old value. */
export function localStorageAdapter(options: BrowserAdapterOptions = {}): SaveAdapter {
  // Encoded, so that the namespace "a" cannot list the keys of "a:b".
  const start = `${encodeURIComponent(namespaceOf("localStorageAdapter", options))}:`;
  const storage = (): Storage => {
    if (typeof globalThis.localStorage?.getItem !== "function")
      throw missing("localStorageAdapter", "localStorage");
    return globalThis.localStorage;
  };
  return {
    read: async (key) => storage().getItem(start + key),
    write: async (key, value) => storage().setItem(start + key, value),
    delete: async (key) => storage().removeItem(start + key),
    list: async (prefix) =>
      Array.from({ length: storage().length }, (_, index) => storage().key(index) ?? "")
        .filter((key) => key.startsWith(start + prefix))
        .map((key) => key.slice(start.length)),
  };
}

/** Keeps saves in IndexedDB, one transaction to a write. The choice for whole-game saves in a browser. */
export function indexedDbAdapter(options: BrowserAdapterOptions = {}): SaveAdapter {
  const database = `${namespaceOf("indexedDbAdapter", options)}-saves`;
  let opened: UseStore | undefined;
  const store = (): UseStore => {
    if (typeof indexedDB === "undefined") throw missing("indexedDbAdapter", "IndexedDB");
    return (opened ??= createStore(database, "saves"));
  };
  return {
    read: async (key) => (await get<string>(key, store())) ?? null,
    write: async (key, value) => set(key, value, store()),
    delete: async (key) => del(key, store()),
    list: async (prefix) => (await keys(store())).map(String).filter((key) => key.startsWith(prefix)),
  };
}
