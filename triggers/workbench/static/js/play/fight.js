// The fight. The page keeps its record, from which the server can play it again at any time.

import { kept } from "../memory.js";
import * as pack from "../pack.js";
import { call } from "../server.js";
import { signal } from "../signals.js";

/** Its `setup`, `seed`, `byHand`, the `steps` played, those `ahead` that were undone, and a scenario's `scope` of files. */
export const record = kept("record", null);
/** The texts of the pack's files as the fight began. */
const content = kept("content", {});
/** What the server last showed: `board`, `turn`, `actions`, the `steps` with their events, and `notes`. */
export const shown = signal(null);
/** The event that is being looked at, with its `board`. It is null for the present. */
export const moment = signal(null);

let key = null;
let queue = Promise.resolve();

/** Changes to the fight are made one after another. */
const inTurn = (job) => (...values) => {
  const done = queue.then(() => job(...values));
  queue = done.catch(() => {});
  return done;
};

const bare = ({ do: command, rolls, refused, auto }) => ({ do: command, rolls, refused, auto });

async function play(next, texts, notes = []) {
  const { setup, seed, byHand, steps } = next;
  const reply = await call("start", { record: { setup, seed, byHand, steps, content: texts } });
  key = reply.key;
  content.value = texts;
  record.value = { ...next, steps: reply.steps.map(bare), ahead: [...reply.ahead, ...next.ahead] };
  moment.value = null;
  shown.value = { ...reply, notes: [...notes, ...reply.notes] };
}

/** Put a question about the fight to the server, which is told the record again if it has lost it. */
export async function ask(name, parameters) {
  try {
    return await call(name, { key, ...parameters });
  } catch (error) {
    if (error.code !== "gone") throw error;
    ({ key } = await call("start", { record: { ...record.value, content: content.value } }));
    return call(name, { key, ...parameters });
  }
}

/** Play a record, or the present one with some changes, by the files as they are now. */
export const begin = inTurn(async (changes, notes) => {
  const next = { seed: "1", byHand: false, scope: null, steps: [], ahead: [], ...record.value, ...changes };
  await play(next, await call("content", { scope: next.scope, drafts: pack.draftTexts() }), notes);
});

/** Play the record with some changes, by the files as they were. */
export const amend = inTurn((changes) => play({ ...record.value, ...changes }, content.value));

export const replay = () => begin({ steps: [...record.value.steps, ...record.value.ahead], ahead: [] });

async function step(next, ahead) {
  const reply = await ask("do", { step: next });
  const steps = [...shown.value.steps.slice(0, reply.since), ...reply.steps];
  record.value = { ...record.value, steps: steps.map(bare), ahead };
  moment.value = null;
  shown.value = { notes: [], ...reply, steps };
}

export const act = inTurn((command) => step({ do: command }, []));
/** Have the computer choose, unless the fight has moved on from what it `saw`. */
export const actForComputer = inTurn((saw) => saw === shown.value && step(null, []));
export const redo = inTurn(() => record.value.ahead.length && step(record.value.ahead[0], record.value.ahead.slice(1)));

/** Go back to when so many steps had been played. The rest can be played again. */
export function rewind(count) {
  const { steps, ahead } = record.value;
  return amend({ steps: steps.slice(0, count), ahead: [...steps.slice(count), ...ahead] });
}

/** Take back the player's last command, with the computer's since. */
export function undo() {
  const { steps } = record.value;
  const last = steps.findLastIndex((one, index) => index && !one.auto);
  return rewind(Math.max(1, last < 0 ? steps.length - 1 : last));
}

/** The files that the fight is played with, and that have changed since. */
export function changedFiles() {
  const { scope } = record.value;
  const entries = [...pack.files.value.values()].filter((row) => pack.isEntry(row) && !scope).map((row) => row.path);
  return [...new Set([...Object.keys(content.value), ...entries])].filter((path) => pack.textOf(path) !== content.value[path]);
}
