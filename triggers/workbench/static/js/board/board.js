// A board to draw a fight on, worked by the pointer or the keyboard.

import { button, fill, h, redraw, svg } from "../dom.js";
import { frame, ground, legend, links, zones } from "./layers.js";
import { CELL, cellOf, squareAt } from "./squares.js";
import { change, token } from "./tokens.js";

const MARGIN = 20;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

/**
 * `onPoint(square, from)` hears of the square under the pointer or the cursor, null for none, and where a drag began.
 * `onPick(square, {from, shift})` hears of a click, the end of a drag, or Enter. `onCancel()` hears of Escape.
 */
export function createBoard({ label, kinds, onPoint, onPick, onCancel }) {
  const layers = Object.fromEntries(["ground", "under", "zones", "links", "tokens", "over", "changes", "cursor"].map((name) => [name, svg("g")]));
  const picture = svg("svg.board", { tabindex: 0, role: "application", "aria-label": `${label}. Arrows move the cursor, and Enter picks.` }, Object.values(layers));
  let [board, terrain, cursor, grip, zoom] = [null, "", null, null, 1];

  function point(square) {
    if (square === cursor) return;
    cursor = square;
    redraw(layers.cursor, square && frame("cursor", { at: square }));
    onPoint(square, grip);
  }

  function squareUnder({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(picture.getScreenCTM().inverse());
    const [column, row] = [Math.floor(x / CELL), Math.floor(y / CELL)];
    return board && column >= 0 && row >= 0 && column < board.width && row < board.height ? squareAt(column, row) : null;
  }

  picture.addEventListener("pointermove", (event) => point(squareUnder(event)));
  picture.addEventListener("pointerleave", () => point(null));
  picture.addEventListener("pointercancel", () => (grip = null));
  picture.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    picture.setPointerCapture(event.pointerId);
    [grip, cursor] = [squareUnder(event), null];
    point(grip);
  });
  picture.addEventListener("pointerup", (event) => {
    const [from, square] = [grip, squareUnder(event)];
    grip = null;
    if (from) square ? onPick(square, { from, shift: event.shiftKey }) : onCancel();
  });
  picture.addEventListener("keydown", (event) => {
    if (!board) return;
    const here = cursor ?? board.creatures.find((one) => one.id === board.active)?.at ?? "A1";
    if (ARROWS[event.key]) {
      const [x, y] = cellOf(here).map((part, axis) => part + ARROWS[event.key][axis]);
      point(squareAt(clamp(x, 0, board.width - 1), clamp(y, 0, board.height - 1)));
      layers.cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
    } else if (event.key === "Enter" || event.key === " ") onPick(here, { from: here, shift: event.shiftKey });
    else if (event.key === "Escape") onCancel();
    else return;
    event.preventDefault();
  });

  function magnify(step) {
    zoom = clamp(zoom + step, 1, 6);
    picture.style.width = picture.style.height = `${zoom * 100}%`;
  }

  const zoomer = (sign, name, step) => button(sign, () => magnify(step), { class: "quiet small", "aria-label": name });
  const foot = h("div.bar.key", legend(kinds), h("span.grow"), zoomer("−", "Zoom out", -0.5), zoomer("+", "Zoom in", 0.5));
  return {
    element: h("div.table", h("div.viewport", picture), foot),
    focus: () => picture.focus(),
    /** If the board `isSequel` to the last one drawn, the changes in hit points show. */
    draw(next, teams, isSequel = false) {
      fill(layers.changes, isSequel && next.creatures.map((one) => change(one, board.creatures.find((was) => was.id === one.id))));
      board = next;
      const map = JSON.stringify([board.width, board.height, board.blocked, board.difficult, board.cover]);
      if (map !== terrain) {
        terrain = map;
        picture.setAttribute("viewBox", [-MARGIN, -MARGIN, board.width * CELL + MARGIN + 4, board.height * CELL + MARGIN + 4].join(" "));
        fill(layers.ground, ground(board));
      }
      const present = board.creatures.filter((one) => one.here).sort((one, other) => Math.sign(one.hp) - Math.sign(other.hp));
      redraw(layers.zones, zones(board));
      redraw(layers.links, links(board));
      redraw(layers.tokens, present.map((one) => token(one, teams, one.id === board.active)));
    },
    /** Draw marks `under` and `over` the creatures. */
    mark({ under = [], over = [] }) {
      redraw(layers.under, under);
      redraw(layers.over, over);
    },
  };
}
