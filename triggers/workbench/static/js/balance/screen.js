// The Balance screen: the present fight, played many times by the computer.

import { button, field, fill, h } from "../dom.js";
import * as pack from "../pack.js";
import { record } from "../play/fight.js";
import { screen, theme } from "../screen.js";
import { call } from "../server.js";
import { oneAtATime, signal, sleep, watch } from "../signals.js";
import { showReport } from "./report.js";

const POLL = 200;
/** What the server last said of its simulation. */
const status = signal(null);

const follow = oneAtATime(async () => {
  try {
    while ((status.value = await call("progress"))?.state === "running") await sleep(POLL);
  } catch (error) {
    status.value = { state: "failed", message: error.message };
  }
});

function outcome({ state, done, fights, report, edited, message }) {
  if (state === "done") return showReport(report, edited);
  if (state === "failed") return h("p.notice.warn", { role: "alert" }, message);
  if (state === "stopped") return h("p.empty", { role: "status" }, `Stopped after ${done} of ${fights} fights.`);
  return h("div.empty", h("progress", { max: fights, value: done, "aria-label": "Progress" }), h("p", `${done} of ${fights} fights`));
}

export function balanceScreen() {
  const fights = h("input", { type: "number", min: 2, max: 100000, value: 200, required: true });
  const seed = h("input", { type: "number", value: 0, required: true });
  const stop = button("Stop", () => call("stop"));
  const [title, results] = [h("strong.grow.name"), h("div.scroll.padded.stack")];

  async function onsubmit(event) {
    event.preventDefault();
    status.value = await call("simulate", { setup: record.value.setup, drafts: pack.draftTexts(), fights: fights.valueAsNumber, seed: seed.valueAsNumber });
    await follow();
  }

  watch([record], () => (title.textContent = record.value?.setup.name ?? "This fight"));
  watch([status, theme, screen], () => {
    if (screen.value !== "Balance") return;
    stop.disabled = status.value?.state !== "running";
    const invitation = h("p.empty", "The computer plays this fight many times from its start. With an unsaved edit, it plays both versions on the same dice.");
    fill(results, status.value ? outcome(status.value) : invitation);
  });
  follow();
  return h("section.sheet", h("form.bar.toolbar", { onsubmit }, title, field("Fights", fights), field("First seed", seed), stop, h("button.primary", "Simulate")), results);
}
