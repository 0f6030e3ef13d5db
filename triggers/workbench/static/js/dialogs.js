// Modal dialogs: a frame, a list to search, and a prompt for a name.

import { button, field, fill, h } from "./dom.js";

/** Show a dialog, which is removed as it closes. */
export function dialog(title, kind, ...children) {
  const close = button("✕", () => element.close(), { class: "quiet", "aria-label": "Close" });
  const element = h("dialog", { class: kind, "aria-label": title }, h("header", h("h2", title), close), children);
  element.addEventListener("close", () => element.remove());
  element.addEventListener("mousedown", (event) => event.target === element && element.close());
  document.body.append(element);
  element.showModal();
  element.querySelector("input")?.focus();
  return element;
}

/**
 * A search box over a list, with the current item's details beside it.
 * `find(words)` gives the items, `row(item)` and `details(item)` show one, and `choose(item)` takes it.
 */
export function picker({ title, placeholder, filters = [], find, row, details, choose }) {
  const search = h("input.search", {
    type: "search", placeholder, role: "combobox", "aria-label": "Search", "aria-controls": "found", "aria-expanded": true,
  });
  const list = h("ul.found", { id: "found", role: "listbox", "aria-label": "Results" });
  const count = h("span.muted.count", { role: "status" });
  const side = h("div.details");
  let items = [];
  let current = 0;

  function point(index) {
    list.querySelector("[aria-selected=true]")?.setAttribute("aria-selected", false);
    current = Math.max(0, Math.min(index, items.length - 1));
    const option = items.length ? list.children[current] : null;
    option?.setAttribute("aria-selected", true);
    option?.scrollIntoView({ block: "nearest" });
    search.setAttribute("aria-activedescendant", option?.id ?? "");
    fill(side, option ? details(items[current], () => take(items[current])) : h("p.empty", "Nothing matches."));
  }

  function take(item) {
    element.close();
    choose(item);
  }

  function refresh() {
    items = find(search.value.toLowerCase().split(/\s+/).filter(Boolean));
    count.textContent = `${items.length} found`;
    const option = (item, index) =>
      h("li", { id: `found-${index}`, role: "option", onclick: () => point(index), ondblclick: () => take(item) }, row(item));
    fill(list, items.map(option));
    point(0);
  }

  search.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10 }[event.key];
    if (step) point(current + step);
    else if (event.key === "Enter" && items.length) take(items[current]);
    else if (event.key === "Escape") element.close();
    else return;
    event.preventDefault();
  });
  const bar = h("div.filters", { oninput: refresh }, search, filters, count);
  const element = dialog(title, "picker", bar, h("div.split", list, side));
  refresh();
  return element;
}

/** The items that have all of some words, those with the words in their name first. */
export function matching(items, words, nameOf, textOf) {
  const has = (text) => words.every((word) => text.toLowerCase().includes(word));
  const whole = words.join(" ");
  const rank = (name) => [name.toLowerCase() === whole, name.toLowerCase().startsWith(whole), has(name), true].indexOf(true);
  const found = items.filter((item) => has(`${nameOf(item)} ${textOf(item)}`));
  return found.sort((one, other) => rank(nameOf(one)) - rank(nameOf(other)));
}

/** Ask for a name, and hand it to `submit`. If that fails, the dialog stays and says why. */
export function askName({ title, note, verb, value = "", extra, submit }) {
  const name = h("input", { value, required: true, autocomplete: "off" });
  const fault = h("p.fault", { role: "alert" });
  async function onsubmit(event) {
    event.preventDefault();
    try {
      await submit(name.value.trim());
      element.close();
    } catch (error) {
      fault.textContent = error.message;
    }
  }
  const footer = h("footer", button("Cancel", () => element.close()), h("button.primary", verb));
  const form = h("form", { onsubmit }, note && h("p.muted", note), field("Name", name), extra, fault, footer);
  const element = dialog(title, "prompt", form);
  name.select();
}
