// What lies under and over the creatures: the ground, zones, links, and a plan.

import { h, svg } from "../dom.js";
import { CELL, area, border, centerOf, columnName } from "./squares.js";

const pattern = (id, size, d) =>
  svg("pattern", { id, width: size, height: size, patternUnits: "userSpaceOnUse" }, svg("path", { class: id, d }));

/** The hatchings, which every board and legend on the page shares. */
export const patterns = () =>
  svg(
    "svg.patterns",
    { "aria-hidden": true },
    pattern("rubble", 20, "M2 8l3-4 3 4M12 18l3-4 3 4"),
    pattern("danger", 10, "M5 5h.01"),
    pattern("magic", 10, "M-1 1l2-2M0 10l10-10M9 11l2-2"),
  );

export const region = (kind, squares) =>
  squares.length > 0 &&
  svg("g", { class: kind }, ["tint", "hatch"].map((part) => svg("path", { class: part, d: area(squares) })), svg("path.edge", { d: border(squares) }));

const label = (kind, [x, y], text) => svg("text", { class: kind, x, y }, text);
const range = (count, make) => Array.from({ length: count }, (_, index) => make(index));

export function ground({ width, height, blocked, difficult, cover }) {
  const lines = [...range(width + 1, (x) => `M${x * CELL} 0v${height * CELL}`), ...range(height + 1, (y) => `M0 ${y * CELL}h${width * CELL}`)];
  const obstacle = ([square, bonus]) => {
    const [x, y] = centerOf(square);
    return svg("g.cover", svg("rect", { x: x - 14, y: y - 14, width: 28, height: 28, rx: 4 }), label("", [x, y], bonus > 2 ? "¾" : "½"));
  };
  return [
    svg("rect.floor", { width: width * CELL, height: height * CELL }),
    region("difficult", difficult),
    svg("path.lines", { d: lines.join("") }),
    region("wall", blocked),
    Object.entries(cover).map(obstacle),
    range(width, (x) => label("ruler", [(x + 0.5) * CELL, -9], columnName(x))),
    range(height, (y) => label("ruler", [-10, (y + 0.5) * CELL], String(y + 1))),
  ];
}

export function zones({ castings }) {
  const zone = ({ name, zone: squares }) => {
    const [x, y] = centerOf(squares[0]);
    return [region("zone", squares), label("caption start", [x - CELL / 2 + 3, y - CELL / 2 + 7], name)];
  };
  return castings.filter((casting) => casting.zone.length).map(zone);
}

/** A curve from each caster to each of its targets. Those between the same two bow apart. */
export function links({ castings, creatures }) {
  const centers = new Map(creatures.filter((one) => one.here).map((one) => [one.id, centerOf(one.at, one.side)]));
  const drawn = new Map();
  function link({ owner, name }, target) {
    if (target === owner || !centers.has(owner) || !centers.has(target)) return null;
    const pair = `${owner} ${target}`;
    drawn.set(pair, (drawn.get(pair) ?? 0) + 1);
    const [[x1, y1], [x2, y2]] = [centers.get(owner), centers.get(target)];
    const length = Math.hypot(x2 - x1, y2 - y1) || 1;
    const bow = ((length < 3 * CELL ? 36 : 6) + 26 * drawn.get(pair)) / length;
    const off = (share) => [(x1 + x2) / 2 + (y2 - y1) * bow * share, (y1 + y2) / 2 - (x2 - x1) * bow * share];
    return svg("g.link", svg("path", { d: `M${x1} ${y1}Q${off(1)} ${x2} ${y2}` }), label("caption", off(0.5), name));
  }
  return castings.flatMap((casting) => casting.targets.map((target) => link(casting, target)));
}

export function frame(kind, { at, side = 1 }) {
  const [x, y] = centerOf(at, 0);
  return svg("rect", { class: kind, x: x + 1, y: y + 1, width: side * CELL - 2, height: side * CELL - 2, rx: 6 });
}

export function pin(kind, square, text) {
  const [x, y] = centerOf(square);
  return svg("g.pin", { class: kind }, svg("circle", { cx: x + 13, cy: y - 13, r: 7 }), label("", [x + 13, y - 13], text));
}

export function route(mover, { path, cost }) {
  const points = [mover.at, ...path].map((square) => centerOf(square, mover.side));
  const [x, y] = points.at(-1);
  const halfway = (one, other) => one.map((part, axis) => (part + other[axis]) / 2);
  const line = [halfway(...points.slice(0, 2)), ...points.slice(1, -1), halfway(...points.slice(-2))];
  return [
    svg("polyline.route", { points: line.join(" ") }),
    frame("goal", { at: path.at(-1), side: mover.side }),
    label("caption cost", [x, y], `${cost} ft`),
  ];
}

export function legend(kinds) {
  const swatch = (kind) => svg("svg.swatch", { viewBox: "0 0 20 20", "aria-hidden": true }, region(kind, ["A1"]));
  return h("p.legend", kinds.map((kind) => h("span", swatch(kind), kind)), h("span", h("b", "½ ¾"), "cover"));
}
