// What outlasts a reload: it is kept in the browser, apart for each pack.

import { warn } from "./notices.js";
import { hello } from "./server.js";
import { signal } from "./signals.js";

const keyOf = (name) => `triggers:${hello.pack}:${name}`;

function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(keyOf(name)));
  } catch {
    return null;
  }
}

function remember(name, value) {
  try {
    localStorage.setItem(keyOf(name), JSON.stringify(value));
  } catch {
    warn("The browser's storage is full or switched off, so a reload would lose unsaved work. Save it now.");
  }
}

/** A signal that is stored. A `shared` one follows the other tabs too, so that none writes over their changes. */
export function kept(name, initial, { shared = false } = {}) {
  const one = signal(recall(name) ?? initial);
  one.watchers.add(() => remember(name, one.value));
  addEventListener("storage", (event) => {
    if (shared && event.key === keyOf(name)) one.value = recall(name) ?? initial;
  });
  return one;
}
