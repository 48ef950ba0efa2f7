// Everything in the panel is made here, from elements and text nodes. No string is ever parsed as markup.

/** An element with classes and children. A string child becomes a text node. */
export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className = "",
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

export function button(className: string, content: Node | string, onClick: () => void): HTMLButtonElement {
  const element = el("button", className, content);
  element.type = "button";
  element.addEventListener("click", onClick);
  return element;
}

/** Names a control for the pointer and for a screen reader. */
export function labelled<E extends HTMLElement>(element: E, label: string): E {
  element.title = element.ariaLabel = label;
  return element;
}

export function searchBox(label: string, onInput: () => void): HTMLInputElement {
  const input = labelled(el("input", "search"), label);
  input.type = "search";
  input.placeholder = label;
  input.addEventListener("input", onInput);
  return input;
}

/** Leaves equal text alone, so that a selection in it lasts. */
export function setText(node: Node, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}

/** A piece of the panel that shows a value, and can be brought up to date. */
export interface Row<Item> {
  readonly element: HTMLElement;
  update(item: Item): void;
}

/** A list that keeps each row's element between updates, so that focus and a press in progress survive them. */
export class Rows<Item> {
  private rows = new Map<unknown, Row<Item>>();

  constructor(
    readonly element: HTMLElement,
    private readonly keyOf: (item: Item, index: number) => unknown,
    private readonly create: (item: Item) => Row<Item>,
  ) {}

  update(items: readonly Item[]): void {
    const old = this.rows;
    this.rows = new Map();
    items.forEach((item, index) => {
      const key = this.keyOf(item, index);
      if (this.rows.has(key)) return;
      const row = old.get(key) ?? this.create(item);
      row.update(item);
      this.rows.set(key, row);
    });
    for (const [key, row] of old) if (!this.rows.has(key)) row.element.remove();
    let next = this.element.firstElementChild;
    for (const { element } of this.rows.values()) {
      if (element === next) next = next.nextElementSibling;
      else this.element.insertBefore(element, next);
    }
  }
}

/** A row of spans, one for each class, whose text `texts` gives. */
export function textRow<Item>(
  className: string,
  cells: string[],
  texts: (item: Item) => string[],
): Row<Item> {
  const spans = cells.map((cell) => el("span", cell));
  return {
    element: el("div", className, ...spans),
    update: (item) => texts(item).forEach((text, i) => setText(spans[i]!, text)),
  };
}

/** A list that says `whenEmpty` while it has no rows. */
export function list(className: string, whenEmpty: string): HTMLElement {
  const element = el("div", className);
  element.dataset.empty = whenEmpty;
  return element;
}
