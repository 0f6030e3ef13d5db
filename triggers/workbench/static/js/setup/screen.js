// The Set up screen: paint a map, and put creatures on it.

import { createBoard } from "../board/board.js";
import { frame, region } from "../board/layers.js";
import { creatureOn, dragged } from "../board/squares.js";
import { teamsOf } from "../board/tokens.js";
import { askName } from "../dialogs.js";
import { button, field, fill, h, select } from "../dom.js";
import { tell } from "../notices.js";
import * as pack from "../pack.js";
import { record } from "../play/fight.js";
import { startFight } from "../play/opening.js";
import { screen } from "../screen.js";
import { call, hello } from "../server.js";
import { signal, watch } from "../signals.js";
import { card, chooseEntry, indexOf, teamChoices } from "./creatures.js";
import { TERRAINS, add, change, laidOut, paint, resize, setup, update } from "./draft.js";

const TOOLS = { move: "Move", ...TERRAINS, clear: "Erase" };

/** A key of `TOOLS`, or the stat block that is being placed. */
const tool = signal("move");
const team = signal("foes");
/** The squares of the stroke that is being painted. */
const stroke = signal([]);
/** The creature that has been taken up, and the square that is pointed at. */
const held = signal(null);
const pointed = signal(null);

const isPainting = () => typeof tool.value === "string" && tool.value !== "move";

function onPoint(square, from) {
  const grabbed = from && tool.value === "move" && from !== square && creatureOn(laidOut.value, from);
  if (grabbed) held.value = grabbed;
  pointed.value = square && grabbed ? dragged(grabbed.at, from, square) : square;
  if (square && from && isPainting()) stroke.value = [...stroke.value, square];
}

function onCancel() {
  [stroke.value, held.value] = [[], null];
  if (!isPainting()) tool.value = "move";
}

async function onPick(square, { from }) {
  if (isPainting()) {
    const isFree = (one) => tool.value !== "blocked" || !creatureOn(laidOut.value, one);
    await paint(tool.value, [...new Set([...stroke.value, square])].filter(isFree)).finally(onCancel);
  } else if (tool.value !== "move") {
    await add(tool.value, team.value, square);
  } else if (held.value) {
    const creature = held.value;
    held.value = null;
    await update(indexOf(creature), { at: from === square ? square : dragged(creature.at, from, square) });
  } else {
    held.value = creatureOn(laidOut.value, square) ?? null;
  }
}

function advice() {
  if (isPainting()) return h("span.muted", "Click or drag over the squares.");
  if (tool.value === "move") return h("span.muted", held.value ? `Pick a square for ${held.value.name}.` : "Drag a creature, or pick it and then its square.");
  const chooser = select("Team to join", teamChoices(), team.value, (one) => (team.value = one));
  return [h("span.grow", "Pick a square for each ", h("strong", tool.value.name), "."), field("Team", chooser), button("Done", onCancel)];
}

function mapSettings() {
  const side = (name, key) => field(name, h("input", { type: "number", min: 1, max: 100, value: laidOut.value[key], "aria-label": name, onchange: ({ target }) => resize({ [key]: Number(target.value) }) }));
  const { rules = "5e" } = setup.value;
  const presets = [...(typeof rules === "string" ? [] : [["", "its own"]]), ...hello.presets.map((one) => [one, one])];
  const chooser = select("Rules", presets, typeof rules === "string" ? rules : "", (one) => one && change((old) => ({ ...old, rules: one })));
  return [side("Width", "width"), side("Height", "height"), field("Rules", chooser)];
}

function saveEncounter() {
  askName({
    title: "Save as an encounter",
    verb: "Save",
    async submit(name) {
      tell(`Saved ${await call("keep_setup", { setup: setup.value, name, drafts: pack.draftTexts() })}.`);
      await Promise.all([pack.refresh(), change((old) => ({ ...old, name }))]);
    },
  });
}

async function start() {
  await change((same) => same);
  await startFight(setup.value);
  screen.value = "Play";
}

/** The setup follows the fight: it is taken afresh whenever another fight begins. */
function followFight() {
  let seen = setup.value && JSON.stringify(record.value?.setup);
  watch([record], () => {
    const stated = JSON.stringify(record.value?.setup);
    if (!stated || stated === seen) return;
    seen = stated;
    const { description: _, ...rest } = record.value.setup;
    [setup.value, laidOut.value] = [rest, null];
  });
  watch([screen, setup], () => screen.value === "Set up" && setup.value && !laidOut.value && change((same) => same));
}

export function setupScreen() {
  const board = createBoard({ label: "The map", kinds: ["wall", "difficult"], onPoint, onPick, onCancel });
  const [tools, hint, settings, list] = [h("div.bar.toolbar"), h("div.bar.forecast"), h("div.bar.grow"), h("ol.stack.scroll.padded")];
  const place = () => chooseEntry("Add a creature", "Place", ["creature"], (row) => ((tool.value = row), board.focus()));

  followFight();
  watch([tool], () => fill(tools, Object.entries(TOOLS).map(([name, label]) => button(label, () => (tool.value = name), { "aria-pressed": tool.value === name }))));
  watch([tool, held], () => fill(hint, advice()));
  watch([laidOut, setup], () => {
    if (!laidOut.value) return;
    board.draw(laidOut.value, teamsOf(setup.value));
    fill(settings, mapSettings());
    fill(list, setup.value.creatures.map(card));
  });
  watch([stroke, held, pointed], () => {
    const over = held.value && [frame("caught", held.value), pointed.value && frame("goal", { ...held.value, at: pointed.value })];
    board.mark({ under: region("aimed", stroke.value), over });
  });

  const foot = h("div.bar.foot", h("span.grow"), button("Save as an encounter", saveEncounter), button("Start the fight", start, { class: "primary" }));
  const head = h("div.bar.toolbar", h("h2.grow", "Creatures"), button("Add a creature", place));
  return h("section.screen", h("div.stage", tools, board.element, hint, h("div.bar.foot", settings)), h("aside.side", head, list, foot));
}
