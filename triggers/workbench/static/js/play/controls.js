// The buttons under the board: a turn's actions, an aim in progress, or a question's answers.

import { button, fill, h } from "../dom.js";
import { warn } from "../notices.js";
import * as pack from "../pack.js";
import { watch } from "../signals.js";
import { computerSignals, isComputersTurn } from "./computer.js";
import { act, begin, moment, record, rewind, shown } from "./fight.js";
import { given } from "./opening.js";
import { activeCreature, cancel, choose, confirm, intent, risky } from "./planning.js";

const heading = (...children) => h("div.bar", children);
const primary = (label, onclick) => button(label, onclick, { class: "primary" });

function answers(option) {
  return option.answers.map(({ slot, command }) => {
    const helps = option.helps !== null && (option.helps ? "✓ can turn the roll" : "✕ cannot turn the roll");
    const notes = [...option.costs, slot && `level ${slot} slot`, helps].filter(Boolean);
    return button([option.text, notes.length > 0 && h("small", notes.join(" · "))], () => act(command), { class: "answer" });
  });
}

function question({ text, options, declines, kind }) {
  const onBoard = options.some((option) => option.square) && h("span.muted", "Pick a marked square, or:");
  return h(
    "div.question",
    { role: "group", "aria-label": "Question" },
    heading(h("strong.grow", { role: "alert" }, text), declines && button("No", () => act("answer no"))),
    h("div.buttons", { class: kind === "roll" && "faces" }, onBoard, options.map(answers)),
  );
}

function aiming({ action, slot, picks }) {
  const slotButton = (level) => button(`Level ${level}`, () => (intent.value = { ...intent.value, slot: level }), { "aria-pressed": level === slot });
  const how = action.many ? `Pick each target or square, then confirm. Picked: ${picks.join(", ") || "none"}.` : "Pick a target or a square on the board.";
  return [
    heading(h("strong.grow", `Aiming ${action.label}`), button("Cancel", cancel), (picks.length > 0 || action.aimless) && primary("Confirm", confirm)),
    h("p.muted", how),
    action.slots?.length > 1 && h("div.buttons", h("span.muted", "Slot"), action.slots.map(slotButton)),
  ];
}

/** The button that gives the active creature the open spell or feature, if it lacks that. */
function gift(active) {
  const open = pack.rowOf(pack.openPath.value);
  const index = record.value.setup.creatures.findIndex((one) => String(one.id).toLowerCase() === active.id);
  if (index < 0 || !["spell", "feature"].includes(open?.kind) || [...active.spells, ...active.features].includes(open.id)) return null;
  const give = async () => begin({ setup: await given(record.value.setup, index, open.id), scope: null });
  return button(`+ Give ${open.name}`, give, { class: "gift", title: `${active.name} has it from the start of the fight` });
}

function actionButton(action) {
  const attributes = { class: action.group, "aria-disabled": Boolean(action.refusal), title: action.refusal };
  return button(action.label, () => (action.refusal ? warn(action.refusal) : choose(action)), attributes);
}

let last = {};

/** Most commands leave the buttons as they were, and those are not made again. */
function actionButtons(active, actions) {
  const giver = gift(active);
  const name = JSON.stringify([active.id, actions, giver && [giver.textContent, pack.openPath.value]]);
  if (name !== last.name || last.setup !== record.value.setup) {
    last = { name, setup: record.value.setup, element: h("div.buttons", giver, actions.map(actionButton)) };
  }
  return last.element;
}

function turn({ turn: { movement, means, over, teams }, actions }) {
  const active = activeCreature();
  const mean = ([name, isLeft]) => h("span.tag", { class: isLeft ? "own" : "spent" }, name, !isLeft && h("span.unseen", " spent"));
  return [
    heading(
      h("strong.name", over ? `Over: ${teams[0] ?? "nobody"} won` : `${active.name}'s turn`),
      h("span.tag", `${movement} ft`),
      Object.entries(means).map(mean),
      h("span.grow"),
      primary("End turn", () => act("end-turn")),
    ),
    actionButtons(active, actions),
  ];
}

function current() {
  if (moment.value) {
    const from = button("Play on from this step", () => rewind(moment.value.step + 1));
    return [heading(h("strong.grow", "The board at this moment"), from, primary("Back to now", () => (moment.value = null))), h("p", moment.value.text)];
  }
  if (isComputersTurn()) return heading(h("strong.grow", `${activeCreature().name}'s turn`), h("span.muted", "The computer is playing…"));
  if (shown.value.turn.question) return question(shown.value.turn.question);
  if (risky.value) {
    const go = primary("Move anyway", () => act(risky.value.command));
    return h("div.question", heading(h("strong.grow", { role: "alert" }, risky.value.message), button("Cancel", cancel), go));
  }
  return intent.value.action ? aiming(intent.value) : turn(shown.value);
}

function commandLine() {
  const input = h("input.grow", { "aria-label": "Command", placeholder: "Or type any command: push to: ogre feet: 10", autocomplete: "off", spellcheck: "false" });
  async function onsubmit(event) {
    event.preventDefault();
    await act(input.value);
    input.value = "";
  }
  return h("form.bar.command", { onsubmit }, input);
}

export function controls() {
  const panel = h("div.choices", { tabindex: -1, onkeydown: (event) => event.key === "Escape" && cancel() });
  watch([...computerSignals, moment, intent, risky, pack.openPath, pack.files], () => shown.value && fill(panel, current()));
  return h("div.controls", { role: "group", "aria-label": "Actions" }, panel, commandLine());
}
