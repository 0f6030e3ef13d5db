// Making elements. Strings become text nodes, so nothing that a pack says is ever read as markup.

function build(element, classes, attributes, children) {
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "class") element.classList.add(...(value || "").split(" ").filter(Boolean));
    else if (name.startsWith("aria-") && typeof value === "boolean") element.setAttribute(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

const present = (children) => children.flat(Infinity).filter((child) => child !== false && child != null);

const maker = (create) => (selector, ...rest) => {
  const [tag, ...classes] = selector.split(".");
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  return build(create(tag), classes, attributes, rest);
};

/** `h("p.note", {title}, child, ...)`. The attributes may be left out, and children that are false or null are. */
export const h = maker((tag) => document.createElement(tag));
export const svg = maker((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));

/** Give an element new children, leaving in place each old one that `isSame` as its successor. */
function swap(element, children, isSame) {
  const old = [...element.childNodes];
  const next = present(children).map((child) => (child instanceof Node ? child : new Text(child)));
  old.filter((node, index) => !(next[index] && isSame(node, next[index]))).forEach((node) => node.remove());
  next.forEach((node, index) => {
    const there = element.childNodes[index] ?? null;
    if (!there || there !== old[index]) element.insertBefore(node, there);
  });
}

/** Redraw only the children that look different. It is for those with no listeners, which it cannot compare. */
export const redraw = (element, ...children) => swap(element, children, (old, next) => old.isEqualNode(next));

const CONTROLS = "button:enabled, input, select";
const nameOf = (control) => control.getAttribute("aria-label") ?? control.textContent;

/** Replace an element's children. If the keyboard was in it, it stays on the like-named control, or the first. */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) ? document.activeElement : null;
  swap(element, children, (old, next) => old === next);
  if (!focused || element.contains(document.activeElement)) return;
  const controls = [...element.querySelectorAll(CONTROLS)];
  const heir = controls.find((one) => nameOf(one) === nameOf(focused)) ?? controls[0] ?? element;
  heir.focus({ preventScroll: true });
}

export const button = (label, onclick, attributes = {}) => h("button", { type: "button", onclick, ...attributes }, label);

/** A drop-down of `[value, text]` pairs. */
export function select(label, choices, value, onchange) {
  const options = choices.map(([one, text]) => h("option", { value: one, selected: one === value }, text));
  return h("select", { "aria-label": label, onchange: (event) => onchange(event.target.value) }, options);
}

export const field = (text, control) => h("label.field", h("span", text), control);

export function table(head, rows) {
  const cells = (tag, row) => h("tr", row.map((cell) => h(tag, cell)));
  return h("table", h("thead", cells("th", head)), h("tbody", rows.map((row) => cells("td", row))));
}

/** Indented text, whose lines wrap below their own indentation. */
export function indented(text) {
  const line = (one) => h("div", { style: `--indent: ${one.search(/\S|$/)}` }, one.trim());
  return h("div.english", text.split("\n").map(line));
}

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
