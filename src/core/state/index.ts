export { dateCodec, jsonCodec, mapCodec, setCodec, type Codec } from "./codecs.js";
export { createCounter, type ReactiveCounter } from "./counter.js";
export { createList, type ListEncoded, type ReactiveList } from "./list.js";
export { createMap, type ReactiveMap } from "./map.js";
export {
  STATE_KIND,
  type Reactive,
  type Resettable,
  type Serializable,
  type StateDefault,
} from "./reactive.js";
export { createRecord, type DeletableRecordKey, type ReactiveRecord } from "./record.js";
export { createSet, type ReactiveSet } from "./set.js";
export {
  createStore,
  type EncodedStore,
  type LeafBuilder,
  type ReactiveStore,
  type StoreLeaves,
} from "./store.js";
export { createValue, type ReactiveValue } from "./value.js";
