// The fight that is being set up. A change is taken only if the server can lay it out.

import { cellOf } from "../board/squares.js";
import { kept } from "../memory.js";
import * as pack from "../pack.js";
import { call } from "../server.js";
import { signal } from "../signals.js";

export const TERRAINS = { blocked: "Wall", difficult: "Difficult", halfCover: "½ cover", threeQuartersCover: "¾ cover" };

export const setup = kept("setup", null);
/** The board of the setup. */
export const laidOut = signal(null);

let queue = Promise.resolve();

/** Replace the setup with what `revise` makes of it. */
export function change(revise) {
  const done = queue.then(async () => {
    const next = await revise(setup.value);
    laidOut.value = { ...(await call("arrange", { setup: next, drafts: pack.draftTexts() })), active: null };
    setup.value = next;
  });
  queue = done.catch(() => {});
  return done;
}

function reshape(map, squaresOf) {
  const terrain = Object.keys(TERRAINS).map((kind) => [kind, squaresOf(kind, (map?.[kind] ?? []).map((square) => square.toUpperCase()))]);
  const { width, height } = { ...laidOut.value, ...map };
  return { width, height, ...Object.fromEntries(terrain.filter(([, squares]) => squares.length)) };
}

/** Make some squares of one terrain, or with an unknown one, clear. */
export function paint(terrain, squares) {
  const squaresOf = (kind, old) => [...old.filter((square) => !squares.includes(square)), ...(kind === terrain ? squares : [])];
  return change((old) => ({ ...old, map: reshape(old.map, squaresOf) }));
}

export function resize(sides) {
  const { width, height } = { ...laidOut.value, ...sides };
  const fits = ([x, y]) => x < width && y < height;
  return change((old) => ({ ...old, map: reshape({ ...old.map, width, height }, (_, squares) => squares.filter((one) => fits(cellOf(one)))) }));
}

const changeCreatures = (revise) => change((old) => ({ ...old, creatures: revise(old.creatures) }));

export const update = (index, keys) => changeCreatures((all) => all.with(index, { ...all[index], ...keys }));
export const remove = (index) => changeCreatures((all) => all.toSpliced(index, 1));
export const moveUp = (index) => changeCreatures((all) => all.toSpliced(index - 1, 2, all[index], all[index - 1]));

export function add(block, team, at) {
  return changeCreatures((all) => {
    let number = 1;
    const numbered = (text, gap) => (number > 1 ? `${text}${gap}${number}` : text);
    while (all.some((one) => one.id === numbered(block.id, "-") || one.name === numbered(block.name, " "))) number++;
    return [...all, { id: numbered(block.id, "-"), name: numbered(block.name, " "), from: block.id, team, at }];
  });
}
