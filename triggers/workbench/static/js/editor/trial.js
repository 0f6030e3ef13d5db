// The table of `triggers try`, for the open file.

import { counted, fill, h, select, table } from "../dom.js";
import { kept } from "../memory.js";
import * as pack from "../pack.js";
import { call, hello } from "../server.js";
import { oneAtATime, sleep, watch } from "../signals.js";

/** A trial plays many fights, so it waits for a pause in the typing. */
const PAUSE = 350;
const rules = kept("trial rules", "5e");
const amount = (number) => String(Math.round(number * 100) / 100);

function results(trial) {
  const heals = trial.rows.some((row) => row.healing);
  const cells = (row) => [
    row.case,
    Object.entries(row.hurt).map(([who, damage]) => `${amount(damage)} to ${who}`).join(", ") || "–",
    ...(heals ? [row.healing ? amount(row.healing) : "–"] : []),
    row.fired.join(", ") || "–",
    Object.entries(row.left).map(([who, notes]) => `${who}: ${notes.join(", ")}`).join("; ") || "–",
  ];
  return [
    trial.unfired.map((one) => h("p.fault", `Not fired: effect ${one.effect} (${one.trigger}): ${one.reason}`)),
    table(["Case", "Damage", ...(heals ? ["Healing"] : []), "Fired", "Left on"], trial.rows.map(cells)),
    h("p.muted", `${trial.name}: ${trial.effects - trial.unfired.length} of ${counted(trial.effects, "effect")} fired.`),
  ];
}

/** `checked` holds what the validator last said. Nothing is tried unless `tab` holds this panel's `name`. */
export function trialPanel(checked, tab, name) {
  const body = h("div.trial");
  const run = oneAtATime(async () => {
    const check = checked.value;
    if (tab.value !== name || !check) return;
    if (!check.sound) return fill(body, h("p.empty", "Mend the errors, and it is tried again."));
    body.ariaBusy = true;
    await sleep(PAUSE);
    if (check !== checked.value) return;
    try {
      const trials = await call("trials", { path: check.path, drafts: pack.draftTexts(), rules: rules.value });
      fill(body, trials.length ? trials.map(results) : h("p.empty", "Only spells and features are tried on dummies."));
    } catch (error) {
      fill(body, h("p.fault", error.message));
    }
    body.ariaBusy = false;
  });
  watch([checked, tab, rules], run);
  const preset = select("Rules of the trial", hello.presets.map((one) => [one, one]), rules.value, (one) => (rules.value = one));
  return h("div.scroll.padded", body, h("p.muted", "Figures are averages, by the rules of ", preset));
}
