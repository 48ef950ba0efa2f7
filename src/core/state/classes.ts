import { CounterLeaf } from "./counter.js";
import { ListLeaf } from "./list.js";
import { MapLeaf } from "./map.js";
import { RecordLeaf } from "./record.js";
import { SetLeaf } from "./set.js";
import { CompoundStore } from "./store.js";
import { ValueLeaf } from "./value.js";

/** The store classes, under their names in a save file. Each can be built with no arguments. */
export const stateClasses = {
  ReactiveValue: ValueLeaf,
  ReactiveCounter: CounterLeaf,
  ReactiveRecord: RecordLeaf,
  ReactiveMap: MapLeaf,
  ReactiveSet: SetLeaf,
  ReactiveList: ListLeaf,
  ReactiveStore: CompoundStore,
};
