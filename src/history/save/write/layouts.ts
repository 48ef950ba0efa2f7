// The names under which a file holds an object's fields, worked out once for all objects that have the same ones.
import type { Field, Key } from "../../../core/internal.js";
import type { Shape } from "../../rewind/internal.js";
import type { SavedOrder } from "../format/save-data.js";

/** One list of field names. Equal lists are one object. */
export interface Layout {
  readonly names: readonly string[];
  /** Its number among the file's `orders`, unless its names say all. */
  readonly order: number | undefined;
}

/** How to write the fields of one shape. */
export interface FieldPlan {
  readonly layout: Layout;
  /** For each of the layout's names: its key, its flags, and its place among the copied values. */
  readonly fields: readonly { readonly key: Key; readonly flags: number; readonly at: number }[];
  /** Whether each field is as an assignment makes it, and is named by its key. */
  readonly isPlain: boolean;
}

export class Layouts {
  readonly orders: SavedOrder[] = [];
  private readonly byText = new Map<string, Layout>();
  private readonly byShape = new Map<Shape, FieldPlan>();

  ofShape(shape: Shape): FieldPlan {
    let plan = this.byShape.get(shape);
    if (!plan) this.byShape.set(shape, (plan = this.of(shape.fields, shape)));
    return plan;
  }

  /** `all` are fields of an object of this shape, with those that only a checkpoint keeps. */
  of(all: readonly Pick<Field, "key" | "flags">[], { plan }: Shape): FieldPlan {
    const fields = all.flatMap(({ key, flags }, at) =>
      plan.rules?.get(key) === "held" ? [] : { key, flags, at },
    );
    const names = new Set<string>();
    const order: SavedOrder = fields.map(({ key, flags }) => {
      let name = typeof key === "string" ? key : `[${key.description}]`;
      while (names.has(name)) name += "'";
      names.add(name);
      return flags === 0 ? name : [name, flags];
    });
    const text = JSON.stringify(order);
    if (!this.byText.has(text)) {
      const isObvious = order.length === 0 || (order.length === 1 && typeof order[0] === "string");
      this.byText.set(text, {
        names: [...names],
        order: isObvious ? undefined : this.orders.push(order) - 1,
      });
    }
    const layout = this.byText.get(text)!;
    return {
      layout,
      fields,
      isPlain: fields.every(({ key, flags }, at) => flags === 0 && key === layout.names[at]),
    };
  }
}
