// Which screen stands beside the editor, and the colours that it is drawn in.

import { kept } from "./memory.js";
import { signal } from "./signals.js";

export const screen = kept("screen", "Play");

const system = matchMedia("(prefers-color-scheme: dark)");
const chosen = kept("theme", null);
export const theme = signal();

function apply() {
  theme.value = document.documentElement.style.colorScheme = chosen.value ?? (system.matches ? "dark" : "light");
}

export function switchTheme() {
  chosen.value = theme.value === "dark" ? "light" : "dark";
  apply();
}

system.addEventListener("change", apply);
apply();
