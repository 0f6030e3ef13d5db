// Passing messages, and the banner for a stopped server.

import { button, h } from "./dom.js";
import { online } from "./server.js";
import { watch } from "./signals.js";

const toasts = h("div.toasts", { "aria-live": "polite" });
const offline = h(
  "p.offline",
  { role: "alert", hidden: true },
  h("strong", "The server has stopped. "),
  "Your edits and the fight are kept in this browser. Run ",
  h("code", "triggers workbench"),
  " again, and this page will carry on.",
);
watch([online], () => (offline.hidden = online.value));

export const notices = [offline, toasts];

function toast(kind, mark, text, seconds) {
  const close = button("✕", () => element.remove(), { class: "quiet", "aria-label": "Dismiss" });
  const element = h("div.toast", { class: kind }, h("b", { "aria-hidden": true }, mark), h("span", text), close);
  toasts.replaceChildren(element);
  setTimeout(() => element.remove(), seconds * 1000);
}

export const tell = (text) => toast("good", "✓", text, 5);
export const warn = (text) => toast("bad", "!", text, 20);

/** Say what went wrong. A stopped server has its banner already. */
export function report(error) {
  if (error.code !== "offline") warn(error.message ?? String(error));
}

addEventListener("error", report);
addEventListener("unhandledrejection", (event) => {
  if (event.reason.code) event.preventDefault();
  report(event.reason);
});
