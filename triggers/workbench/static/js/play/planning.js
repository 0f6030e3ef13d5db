// What pointing at a square would do. The server says; this only remembers what is being aimed.

import { creatureOn, dragged } from "../board/squares.js";
import { oneAtATime, signal, watch } from "../signals.js";
import { computerSignals, isComputersTurn } from "./computer.js";
import { act, ask, moment, shown } from "./fight.js";

const WALKING = { action: null, slot: null, picks: [] };
const ANY_WEAPON = { verb: "attack", what: "" };

/** The `action` that is being aimed, or none for a move, its `slot`, and the squares picked so far. */
export const intent = signal(WALKING);
export const pointed = signal(null);
/** What the server says of the intent and the square pointed at: a walk, or an aim. */
export const plan = signal(null);
/** A move that provokes an attack, which waits to be confirmed. */
export const risky = signal(null);

export const activeCreature = () => shown.value.board.creatures.find((one) => one.id === shown.value.board.active);
export const canPlan = () => shown.value && !shown.value.turn.question && !moment.value && !isComputersTurn();

export function cancel() {
  intent.value = WALKING;
  risky.value = null;
}

export function choose(action) {
  if (action.command) return act(action.command);
  risky.value = null;
  intent.value = intent.value.action === action ? WALKING : { action, slot: action.slots?.[0] ?? null, picks: [] };
}

function request(square) {
  const { action, slot, picks } = intent.value;
  const squares = square ? [...picks, square] : picks;
  const aim = ({ verb, what }, at) => ["aim", { verb, what, slot, squares: at }];
  if (action) return squares.length || action.aimless ? aim(action, squares) : null;
  const there = square && creatureOn(shown.value.board, square);
  const mover = activeCreature();
  if (there?.hp && there.team !== mover.team) return aim(ANY_WEAPON, [square]);
  const isStill = square === mover.at && !picks.length;
  return !squares.length || isStill || (there?.hp && there !== mover) ? null : ["walk", { squares }];
}

let last = {};

/** The plan for a square, or for the picks alone. A click reuses the answer that its hover got. */
function planFor(square) {
  const wanted = canPlan() && request(square);
  if (!wanted) return null;
  const name = JSON.stringify(wanted);
  if (last.name !== name || last.shown !== shown.value) {
    const reply = ask(...wanted).then((found) => ({ ...found, refusal: found.refused ? found.message : found.refusal }));
    last = { name, shown: shown.value, reply };
    reply.catch(() => (last = {}));
  }
  return last.reply;
}

/** A large creature that is dragged goes by the square at which it was taken up. */
function goal(square, from) {
  const isDrag = square && from && !intent.value.action && canPlan() && creatureOn(shown.value.board, from) === activeCreature();
  return isDrag ? dragged(activeCreature().at, from, square) : square;
}

export const point = (square, from) => (pointed.value = goal(square, from));

export async function pick(picked, { from, shift }) {
  const square = goal(picked, from);
  const option = !moment.value && shown.value?.turn.question?.options.find((one) => one.square === square);
  if (option) return act(option.answers[0].command);
  const saw = shown.value;
  const found = await planFor(square);
  if (!found || found.refusal || saw !== shown.value) return;
  const { action, picks } = intent.value;
  if (action?.many || (shift && found.path)) intent.value = { ...intent.value, picks: [...picks, square] };
  else if (found.attackers?.length && risky.value?.command !== found.command) risky.value = found;
  else await act(found.command);
}

/** Go ahead with the squares that have been picked. */
export async function confirm() {
  const found = await planFor(null);
  if (found && !found.refusal) await act(found.command);
  else plan.value = found;
}

watch([shown, moment], () => {
  cancel();
  plan.value = null;
});
watch(
  [...computerSignals, moment, intent, pointed],
  oneAtATime(async () => {
    const saw = shown.value;
    const found = await planFor(pointed.value);
    if (saw === shown.value) plan.value = found;
  }),
);
