// The list of a setup's creatures, and the choosing of stat blocks, spells and features for it.

import { emblem, teamsOf } from "../board/tokens.js";
import { reading, searchText, summary } from "../browse.js";
import { matching, picker } from "../dialogs.js";
import { button, field, h, select } from "../dom.js";
import * as pack from "../pack.js";
import { given } from "../play/opening.js";
import { change, laidOut, moveUp, remove, setup, update } from "./draft.js";

export function chooseEntry(title, verb, kinds, choose) {
  const rows = pack.catalog().filter((row) => kinds.includes(row.kind));
  picker({
    title,
    placeholder: "Search the pack and the library",
    find: (words) => matching(rows, words, (row) => row.name, searchText),
    row: summary,
    details: (row, take) => [h("div.bar", h("code.grow", row.path), button(verb, take, { class: "primary" })), reading(row)],
    choose,
  });
}

export const teamChoices = () => [...new Set([...teamsOf(setup.value), "party", "foes", "others"])].map((team) => [team, team]);

/** The setup's creature that is a creature of the board. */
export const indexOf = ({ at }) => setup.value.creatures.findIndex((one) => one.at.toUpperCase() === at);

export function card(stated, index) {
  const creature = laidOut.value.creatures.find((one) => indexOf(one) === index);
  if (!creature) return null;
  const named = (what) => ({ "aria-label": `${what} ${creature.name}` });
  const give = () => chooseEntry(`Give ${creature.name} a spell or feature`, "Give", ["spell", "feature"], (row) => change((old) => given(old, index, row.id)));
  const input = (what, value, type, keysOf) => h("input", { ...named(what), value, type, onchange: ({ target }) => update(index, keysOf(target.value)) });
  const known = [...creature.spells, ...creature.features];
  return h(
    "li.card",
    h(
      "div.bar",
      emblem(creature.team, teamsOf(setup.value)),
      h("span.grow", input("Name of", creature.name, "text", (name) => ({ name }))),
      button("↑", () => moveUp(index), { ...named("Earlier turn for"), class: "quiet small", disabled: !index }),
      button("✕", () => remove(index), { ...named("Remove"), class: "quiet small", disabled: setup.value.creatures.length < 2 }),
    ),
    h(
      "div.bar",
      select(`Team of ${creature.name}`, teamChoices(), creature.team, (team) => update(index, { team })),
      field("HP", input("Hit points of", creature.hp, "number", (hp) => ({ hp: Number(hp) }))),
      h("span.grow"),
      button("Give…", give, named("Give something to")),
    ),
    h("p.muted.name", { title: known.join(", ") }, [stated.at, creature.size, ...known].join(" · ")),
  );
}
