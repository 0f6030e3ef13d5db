// The ways in which a fight starts: from a file, from a setup, or from where the page left off.

import { teamsOf } from "../board/tokens.js";
import { warn } from "../notices.js";
import * as pack from "../pack.js";
import { call, hello } from "../server.js";
import { computerTeams } from "./computer.js";
import { amend, begin, record } from "./fight.js";

/** The first creature's team is the player's, and the computer takes the others. */
export async function startFight(setup) {
  await begin({ setup, scope: null, steps: [], ahead: [] });
  computerTeams.value = teamsOf(setup).slice(1);
}

/** Open an encounter, or a scenario as it stands after the step numbered `until`. */
export async function openEncounter(path, { pointer = "", until = 0, notes = [] } = {}) {
  const { setup, scope, steps } = await call("encounter", { path, pointer, drafts: pack.draftTexts() });
  if (steps.length === 1) return startFight(setup);
  await begin({ setup, scope, byHand: false, steps: steps.slice(0, until + 1), ahead: steps.slice(until + 1) }, notes);
  computerTeams.value = [];
}

/** A setup in which one of the creatures also has a spell or feature. */
export async function given(setup, index, entry) {
  const creature = await call("give", { creature: setup.creatures[index], entry, drafts: pack.draftTexts() });
  return { ...setup, creatures: setup.creatures.with(index, creature) };
}

/** For a pack with no encounter: a caster who knows the open spell, and someone to cast it on. */
export async function startPractice() {
  const open = pack.rowOf(pack.openPath.value);
  const withOpenEntry = given(hello.practice, 0, open?.id ?? "").catch(() => hello.practice);
  await startFight(await withOpenEntry);
}

export async function resume() {
  const first = [...pack.files.value.values()].find((row) => row.kind === "encounter");
  const ways = [record.value && (() => amend({})), first && (() => openEncounter(first.path)), startPractice];
  for (const way of ways.filter(Boolean)) {
    try {
      return await way();
    } catch (error) {
      if (error.code === "offline") throw error;
      warn(`A fight could not be opened. ${error.message}`);
    }
  }
}
