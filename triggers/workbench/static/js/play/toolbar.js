// Above the board: which fight it is, its dice, undoing, replaying and keeping.

import { askName, dialog } from "../dialogs.js";
import { button, field, fill, h, select } from "../dom.js";
import { tell } from "../notices.js";
import * as pack from "../pack.js";
import { watch } from "../signals.js";
import { amend, ask, begin, changedFiles, record, redo, replay, shown, undo } from "./fight.js";
import { openEncounter, startPractice } from "./opening.js";

function keep() {
  const unsaved = Object.keys(pack.drafts.value).length ? " Save your edits too, or it may fail outside the workbench." : "";
  askName({
    title: "Keep as a test",
    note: `The fight becomes a scenario, with its dice. Each step expects what it changed here.${unsaved}`,
    verb: "Keep",
    async submit(name) {
      const path = await ask("keep_fight", { name });
      await pack.refresh();
      await pack.open(path);
      tell(`Kept as ${path}. Read its expectations against the rule.`);
    },
  });
}

function chooseDice() {
  const seed = h("input", { value: record.value.seed, required: true });
  const byHand = h("input", { type: "checkbox", checked: record.value.byHand });
  async function onsubmit(event) {
    event.preventDefault();
    await amend({ seed: seed.value, byHand: byHand.checked });
    element.close();
  }
  const note = h("p.muted", "The same seed and the same commands roll the same dice. What has been rolled stays.");
  const form = h("form", { onsubmit }, note, field("Seed", seed), h("label", byHand, "Ask me for each die's face"), h("footer", h("button.primary", "Use these dice")));
  const element = dialog("Dice", "prompt", form);
}

function fights() {
  const rows = pack.catalog().filter((row) => ["encounter", "scenario"].includes(row.kind));
  const others = rows.map((row) => [row.path, (pack.isBundled(row.path) ? "Library: " : row.kind === "scenario" ? "Test: " : "") + row.name]);
  const control = select("Fight", [["", record.value?.setup.name ?? "Fight"], ...others, ["practice", "Practice with the open file"]], "", (path) => {
    control.value = "";
    return path === "practice" ? startPractice() : openEncounter(path);
  });
  control.options[0].hidden = true;
  control.classList.add("grow");
  return control;
}

function tools() {
  const { steps, ahead, byHand, seed } = record.value;
  const isFresh = steps.length < 2;
  return [
    button("Undo", undo, { disabled: isFresh }),
    button(ahead.length ? `Next (${ahead.length})` : "Next", redo, { disabled: !ahead.length, title: ahead[0]?.do }),
    button("Restart", () => begin({ steps: [], ahead: [] }), { disabled: isFresh && !ahead.length }),
    button(byHand ? "Dice: by hand" : "Dice", chooseDice, { title: `Seed ${seed}` }),
    button("Keep as a test", keep, { disabled: isFresh }),
  ];
}

function banners() {
  const changed = changedFiles();
  const { setup, ahead } = record.value;
  const notice = (kind, text, ...buttons) => h("div.notice", { class: kind, role: "status" }, h("span.grow", text), buttons);
  const names = changed.map((path) => pack.rowOf(path)?.name ?? path).slice(0, 3).join(", ");
  const found = [
    changed.length > 0 && notice("own", `${names} changed since this fight began.`, button("Replay with the new version", replay, { class: "primary" })),
    ...shown.value.notes.map((note) => notice("warn", note)),
    ahead.length > 0 && notice("", `Next plays “${ahead[0].do}”.`, button("Play on freely", () => amend({ ahead: [] }))),
  ].filter(Boolean);
  return found.length ? found : setup.description && notice("", setup.description);
}

export function toolbar() {
  const [chooser, buttons, notes] = [h("div.bar.grow"), h("div.bar"), h("div.banners")];
  let name;
  watch([pack.files], () => fill(chooser, fights()));
  watch([shown, record, pack.files, pack.drafts], () => {
    if (!shown.value) return;
    if (name !== record.value.setup.name) fill(chooser, fights());
    name = record.value.setup.name;
    fill(buttons, tools());
    fill(notes, banners());
  });
  return [h("div.bar.toolbar", chooser, buttons), notes];
}
