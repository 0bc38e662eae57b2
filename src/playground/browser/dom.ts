export type Child = Node | string | false | undefined;
type Attributes = Record<string, string | number | boolean | undefined>;
/** A key that changes whenever the drawing would, and the way to draw it. */
export type Part = readonly [key: string, draw: () => HTMLElement];

const keys = new WeakMap<Element, string>();

/** A string child is always text, never markup. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...children.filter((child) => child !== undefined && child !== false));
  return element;
}

export function button(attributes: Attributes, onClick: () => unknown, ...children: Child[]): HTMLButtonElement {
  const element = h("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", () => void onClick());
  return element;
}

export function find<T extends Element>(root: ParentNode, selector: string, type: new () => T): T {
  const element = root.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`The page has no ${selector}.`);
  return element;
}

/**
 * Makes the parts the children of `parent`, and returns them. Those already there stay, with their focus, images and
 * typed text. If the focused control is redrawn, focus goes to the one with its `data-action`, or else to an ancestor.
 */
export function reconcile(parent: HTMLElement, parts: Part[]): Element[] {
  const focused = document.activeElement;
  const present = new Map([...parent.children].map((child) => [keys.get(child), child]));
  const wanted = parts.map(([key, draw]) => {
    const element = present.get(key) ?? draw();
    keys.set(element, key);
    return element;
  });
  for (const child of present.values()) if (!wanted.includes(child)) child.remove();
  wanted.forEach((element, index) => {
    if (parent.children[index] !== element) parent.insertBefore(element, parent.children[index] ?? null);
  });
  if (focused instanceof HTMLElement && !focused.isConnected) {
    const twin = parent.querySelector<HTMLElement>(`[data-action="${CSS.escape(focused.dataset.action ?? "")}"]`);
    (twin ?? parent.closest<HTMLElement>("[tabindex]"))?.focus({ preventScroll: true });
  }
  return wanted;
}
