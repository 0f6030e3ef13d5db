// A row of tabs, of which a signal holds the current one.

import { button, h } from "./dom.js";
import { watch } from "./signals.js";

/** `panels` maps each tab's name to its element. */
export function tabs(label, current, panels) {
  const names = Object.keys(panels);
  const buttons = names.map((name) => button(name, () => (current.value = name), { role: "tab" }));

  function onkeydown(event) {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (!step) return;
    const next = buttons.at((names.indexOf(current.value) + step) % names.length);
    next.focus();
    next.click();
  }

  if (!names.includes(current.value)) current.value = names[0];
  watch([current], () =>
    names.forEach((name, index) => {
      const isCurrent = name === current.value;
      buttons[index].setAttribute("aria-selected", isCurrent);
      buttons[index].tabIndex = isCurrent ? 0 : -1;
      Object.assign(panels[name], { hidden: !isCurrent, role: "tabpanel", ariaLabel: name });
    }),
  );
  return h("div.tabs", { role: "tablist", "aria-label": label, onkeydown }, buttons);
}
