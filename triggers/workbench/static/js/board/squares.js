// Squares by name, and their places in the drawing.

export const CELL = 40;

export const columnName = (x) => (x < 0 ? "" : columnName(Math.floor(x / 26) - 1) + String.fromCharCode(65 + (x % 26)));
export const squareAt = (x, y) => `${columnName(x)}${y + 1}`;

/** A square's column and row, from 0. */
export function cellOf(square) {
  const [, letters, row] = square.toUpperCase().match(/([A-Z]+)(\d+)/);
  return [[...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1, row - 1];
}

/** The middle of a body whose top left square is given. */
export const centerOf = (square, side = 1) => cellOf(square).map((part) => (part + side / 2) * CELL);

export function creatureOn(board, square) {
  const [x, y] = cellOf(square);
  const there = board.creatures.filter(({ at, side, here }) => {
    const [left, top] = cellOf(at);
    return here && left <= x && x < left + side && top <= y && y < top + side;
  });
  return there.find((creature) => creature.hp > 0) ?? there[0];
}

/** Where a body's top left square lands when it is dragged by one of its squares to another. */
export function dragged(at, from, to) {
  const [start, grip, goal] = [at, from, to].map(cellOf);
  return squareAt(...start.map((part, axis) => Math.max(0, part + goal[axis] - grip[axis])));
}

/** An SVG path that fills some squares. */
export const area = (squares) => squares.map(cellOf).map(([x, y]) => `M${x * CELL} ${y * CELL}h${CELL}v${CELL}h${-CELL}z`).join("");

/** An SVG path along the outer edges of some squares. */
export function border(squares) {
  const cells = squares.map(cellOf);
  const inside = new Set(cells.map(String));
  const edge = (neighbor, x, y, way) => (inside.has(String(neighbor)) ? "" : `M${x * CELL} ${y * CELL}${way}${CELL}`);
  const edges = ([x, y]) =>
    edge([x, y - 1], x, y, "h") + edge([x, y + 1], x, y + 1, "h") + edge([x - 1, y], x, y, "v") + edge([x + 1, y], x + 1, y, "v");
  return cells.map(edges).join("");
}
