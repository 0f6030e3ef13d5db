// The fight's events as a tree of causes. Picking one shows its board, and the effect behind it.

import { h, select } from "../dom.js";
import { kept } from "../memory.js";
import * as pack from "../pack.js";
import { screen } from "../screen.js";
import { call } from "../server.js";
import { oneAtATime, watch } from "../signals.js";
import { ask, moment, shown } from "./fight.js";

const isOfThePack = ({ entry }) => [...pack.files.value.values()].some((file) => file.id === entry);
const isRepeated = (row, rows) => rows.find((other) => other.text === row.text) !== row;

/** Which of a step's rows are shown. */
const DEPTHS = {
  "The pack's silences": (row, rows) => (row.tone === "silence" ? isOfThePack(row.origin) && !isRepeated(row, rows) : row.tone !== "detail"),
  "All silences": (row) => row.tone !== "detail",
  "Every event": () => true,
};
const MARKS = { fired: "↯", silence: "∅", bad: "▾", good: "▴", roll: "⚄", ask: "?", turn: "▸" };

const depth = kept("timeline", "The pack's silences");
const tree = h("div.tree.scroll", { role: "tree", "aria-label": "Timeline", tabindex: 0 });
/** Each element's `row` and `step`. */
const facts = new WeakMap();
/** For each event, the level at which what it caused stands. */
const levels = new Map();
let drawn = { steps: [], depth: null };
let picked = null;
let count = 0;

const levelOf = (item) => Number(item.ariaLevel);

function item(level, kind, step, row, ...children) {
  const element = h("div.event", { id: `event-${count++}`, class: kind, role: "treeitem", "aria-level": level }, children);
  element.style.setProperty("--level", Math.min(level - 1, 9));
  facts.set(element, { step, row });
  return element;
}

function itemsOf(step, number) {
  const said = [step.do || "The fight begins", step.refusal && h("span.fault", ` Refused: ${step.refusal}`)];
  const head = item(1, "step", number, { text: step.do || "The fight begins." }, h("span.mark", String(number)), h("code.grow", said), step.auto && h("span.tag", "computer"));
  const items = [head];
  for (const row of step.rows) {
    const [level, isShown] = [levels.get(row.cause) ?? 2, DEPTHS[depth.value](row, step.rows)];
    if (row.id != null) levels.set(row.id, level + isShown);
    if (isShown) items.push(item(level, row.tone, number, row, h("span.mark", { "aria-hidden": true }, MARKS[row.tone] ?? "·"), h("span", row.text)));
  }
  items.forEach((one, index) => items[index + 1] && levelOf(items[index + 1]) > levelOf(one) && (one.ariaExpanded = true));
  return items;
}

/** Only the steps that are new are drawn. */
function draw() {
  const steps = shown.value?.steps ?? [];
  if (drawn.depth !== depth.value || drawn.steps[0] !== steps[0]) {
    tree.replaceChildren();
    levels.clear();
    drawn = { steps: [] };
  }
  for (let number = drawn.steps.length; number < steps.length; number++) tree.append(...itemsOf(steps[number], number));
  drawn = { steps, depth: depth.value };
  requestAnimationFrame(() => (tree.scrollTop = tree.scrollHeight));
}

function fold(parent, isOpen) {
  if (!parent.ariaExpanded) return;
  parent.ariaExpanded = isOpen;
  for (let next = parent.nextSibling; next && levelOf(next) > levelOf(parent); next = next.nextSibling) {
    next.hidden = !isOpen;
    if (next.ariaExpanded) next.ariaExpanded = true;
  }
}

const visit = oneAtATime(async () => {
  const element = picked;
  if (!element) return;
  const { step, row } = facts.get(element);
  const board = await ask("moment", { step, event: row.id ?? row.cause ?? null });
  const place = row.origin && (await call("locate", { ...row.origin, drafts: pack.draftTexts() }));
  if (element !== picked) return;
  moment.value = { board, step, text: row.text };
  await pack.open(place?.path ?? pack.openPath.value, place?.pointers);
});

function mark(element) {
  picked?.removeAttribute("aria-selected");
  picked = element;
  picked?.setAttribute("aria-selected", true);
  picked?.scrollIntoView({ block: "nearest" });
  tree.setAttribute("aria-activedescendant", picked?.id ?? "");
  visit();
}

tree.addEventListener("click", ({ target }) => {
  const element = target.closest(".event");
  if (element?.ariaExpanded && target.matches(".mark")) fold(element, element.ariaExpanded === "false");
  else if (element) mark(element);
});

tree.addEventListener("keydown", (event) => {
  const items = [...tree.children].filter((one) => !one.hidden);
  const here = picked ? items.indexOf(picked) : items.length;
  const goal = { ArrowUp: here - 1, ArrowDown: here + 1, Home: 0, End: items.length - 1 }[event.key];
  if (goal !== undefined) mark(items[Math.max(0, Math.min(goal, items.length - 1))]);
  else if (picked && ["ArrowLeft", "ArrowRight"].includes(event.key)) fold(picked, event.key === "ArrowRight");
  else if (event.key === "Escape") moment.value = null;
  else return;
  event.preventDefault();
});

export function timeline() {
  watch([shown, depth], draw);
  watch([screen], () => (tree.scrollTop = tree.scrollHeight));
  watch([moment], () => {
    if (moment.value || !picked) return;
    mark(null);
    pack.open(pack.openPath.value);
  });
  const filter = select("What the timeline shows", Object.keys(DEPTHS).map((name) => [name, name]), depth.value, (name) => (depth.value = name));
  return [h("div.bar.toolbar", h("h2.grow", "Timeline"), filter), tree];
}
