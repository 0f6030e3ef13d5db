// The computer's turns.

import { kept } from "../memory.js";
import { report } from "../notices.js";
import { screen } from "../screen.js";
import { online } from "../server.js";
import { signal, watch } from "../signals.js";
import { actForComputer, moment, record, shown } from "./fight.js";

/** Long enough to follow each command by eye. */
const PACE = 450;

export const computerTeams = kept("computer", []);
/** The state of the fight in which its last try failed. It does not try there again. */
const failedAt = signal(null);

export function isComputersTurn() {
  if (!shown.value || failedAt.value === shown.value || record.value.ahead.length) return false;
  const { team, teams, over, question } = shown.value.turn;
  if (question?.kind === "roll" || (over && !question)) return false;
  return (team === null ? teams : [team]).every((one) => computerTeams.value.includes(one));
}

export const computerSignals = [shown, record, computerTeams, failedAt];

let timer;
watch([...computerSignals, moment, screen, online], () => {
  clearTimeout(timer);
  if (!isComputersTurn() || moment.value || screen.value !== "Play" || !online.value) return;
  const saw = shown.value;
  const fail = (error) => {
    if (error.code !== "offline") failedAt.value = saw;
    report(error);
  };
  timer = setTimeout(() => actForComputer(saw).catch(fail), PACE);
});
