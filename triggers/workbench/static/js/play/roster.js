// Who is in the fight, in turn order, and which teams the computer plays.

import { describe, emblem, teamsOf } from "../board/tokens.js";
import { fill, h, redraw } from "../dom.js";
import { watch } from "../signals.js";
import { computerTeams } from "./computer.js";
import { moment, record, shown } from "./fight.js";

function member(creature, board, teams) {
  const effects = board.castings.filter((casting) => casting.targets.includes(creature.id)).map((casting) => casting.name);
  const states = [creature.state !== "up" && creature.state, !creature.here && "away", ...creature.conditions].filter(Boolean);
  const magic = [...effects, creature.concentration && `concentrating: ${creature.concentration}`].filter(Boolean);
  const slots = Object.entries(creature.slots).map(([level, left]) => `${left} of level ${level}`);
  return h(
    "li",
    { "aria-current": creature.id === board.active, title: describe(creature) + (slots.length ? `. Slots: ${slots.join(", ")}` : "") },
    h(
      "div.bar",
      emblem(creature.team, teams),
      h("span.name.grow", creature.name),
      h("span.muted", `AC ${creature.ac}`),
      h("meter", { max: creature.maxHp, value: creature.hp, low: creature.maxHp / 2, optimum: creature.maxHp, "aria-hidden": true }),
      h("span.points", `${creature.hp}${creature.tempHp ? `+${creature.tempHp}` : ""}/${creature.maxHp}`),
    ),
    states.length + magic.length > 0 && h("div.tags", states.map((one) => h("span.tag.warn", one)), magic.map((one) => h("span.tag.own", one))),
  );
}

function player(team) {
  const onchange = ({ target }) => (computerTeams.value = [...computerTeams.value.filter((one) => one !== team), ...(target.checked ? [team] : [])]);
  return h("label", h("input", { type: "checkbox", checked: computerTeams.value.includes(team), "aria-label": `The computer plays ${team}`, onchange }), team);
}

export function roster() {
  const [round, players, list] = [h("h2.grow"), h("div.bar.players"), h("ol.roster", { "aria-label": "Turn order" })];
  let active = null;
  watch([shown, moment, computerTeams], () => {
    if (!shown.value) return;
    const { board } = moment.value ?? shown.value;
    const teams = teamsOf(record.value.setup);
    round.textContent = `Round ${board.round}`;
    fill(players, h("span.muted", "Computer:"), [...new Set([...teams, ...shown.value.turn.teams])].map(player));
    redraw(list, board.creatures.map((creature) => member(creature, board, teams)));
    if (board.active !== active) list.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
    active = board.active;
  });
  return [h("div.bar.toolbar", round, players), list];
}
