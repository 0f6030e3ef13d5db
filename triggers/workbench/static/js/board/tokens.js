// Creatures on the board. Each team has a shape as well as a colour.

import { svg } from "../dom.js";
import { CELL, centerOf } from "./squares.js";

const polygon = (corners) => (r) => {
  const corner = (_, index) => [Math.sin, Math.cos].map((part) => 1.1 * r * part((index * 2 * Math.PI) / corners));
  return svg("polygon.body", { points: Array.from({ length: corners }, corner).join(" ") });
};
const SHAPES = [
  (r) => svg("circle.body", { r }),
  (r) => svg("rect.body", { x: -r, y: -r, width: 2 * r, height: 2 * r, rx: 5 }),
  polygon(6),
  polygon(4),
];

/** A setup's teams, in the order that gives each its look. */
export const teamsOf = (setup) => [...new Set(setup.creatures.map((one) => String(one.team).trim().toLowerCase()))];

const lookOf = (team, teams) => (teams.includes(team) ? teams.indexOf(team) : teams.length) % SHAPES.length;

export function emblem(team, teams) {
  const look = lookOf(team, teams);
  return svg("svg.emblem", { viewBox: "-18 -18 36 36", class: `team-${look}`, "aria-hidden": true }, SHAPES[look](15));
}

export function describe(creature) {
  const health = `${creature.hp} of ${creature.maxHp} hit points${creature.tempHp ? ` and ${creature.tempHp} temporary` : ""}`;
  const state = creature.state === "up" ? [] : [creature.state];
  return [`${creature.name} (${creature.team}) at ${creature.at}`, creature.size, health, `AC ${creature.ac}`, ...state, ...creature.conditions].join(", ");
}

function initials(name) {
  const number = name.match(/\d+$/)?.[0];
  return number ? [...name][0] + number : [...name].slice(0, 2).join("");
}

function health({ hp, maxHp, tempHp }, r) {
  const bar = (kind, width) => svg("rect", { class: kind, x: -15, y: r - 6, width, height: 10, rx: 3 });
  const left = bar(hp * 2 > maxHp ? "left" : "left low", (30 * Math.min(hp, maxHp)) / (maxHp || 1));
  return svg("g.health", bar("track", 30), left, svg("text", { y: r - 0.6 }, tempHp ? `${hp}+${tempHp}` : String(hp)));
}

function badge({ conditions }, r) {
  if (!conditions.length) return null;
  const text = conditions[0].slice(0, conditions.length > 1 ? 4 : 6) + (conditions.length > 1 ? `+${conditions.length - 1}` : "");
  return svg("g.badge", svg("rect", { x: -18, y: -r - 5, width: 36, height: 10, rx: 3 }), svg("text", { y: -r + 0.2 }, text));
}

export function token(creature, teams, isActive) {
  const [look, r] = [lookOf(creature.team, teams), (creature.side * CELL) / 2 - 5];
  const attributes = {
    class: `team-${look} ${creature.hp ? "" : "down"}`,
    transform: `translate(${centerOf(creature.at, creature.side)})`,
    "data-creature": creature.id,
    "data-at": creature.at,
  };
  return svg(
    "g.token",
    attributes,
    svg("title", describe(creature)),
    isActive && svg("g.halo", SHAPES[look](r + 3.5)),
    SHAPES[look](r),
    svg("text.initials", { y: -2, "font-size": 8 + 5 * creature.side }, creature.hp ? initials(creature.name) : "✕"),
    health(creature, r),
    badge(creature, r),
  );
}

/** The hit points that a creature has just lost or gained, which float away. */
export function change(creature, before) {
  const gain = before ? creature.hp - before.hp : 0;
  const [x, y] = centerOf(creature.at, creature.side);
  return gain !== 0 && svg("text.caption.change", { class: gain > 0 && "gain", x, y: y - 14 }, gain > 0 ? `+${gain}` : `−${-gain}`);
}
