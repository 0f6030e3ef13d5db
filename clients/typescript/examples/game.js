// A game that keeps its own creatures, turns, dice and damage, and leaves spells and reactions to triggers.
//
//   node game.js                starts `triggers serve`
//   node game.js ws://...       joins `triggers serve --websocket`; before Node 22, with the `ws` package

import { HostedFight, connect } from "spell-triggers";
import { start } from "spell-triggers/node";

const [address] = process.argv.slice(2);
const join = async () => connect(address, globalThis.WebSocket ?? (await import("ws")).WebSocket);

const sword = { id: "sword", bonus: 5, damage: "1d8+3", damageType: "slashing" };
const sheets = [
  { id: "Elara", team: "party", at: "C3", hp: 24, ac: 14, weapons: [sword], spells: ["booming-blade", "shield"], slots: { 1: 1 } },
  { id: "Orc", team: "raiders", at: "D3", hp: 45, ac: 13, weapons: [sword] },
];
const game = Object.fromEntries(sheets.map(({ id, at, hp, slots }) => [id, { at, hp, slots: { ...slots }, reaction: true }]));

// This game's dice always show just over half: 11 on a d20, and 5 on a d8.
const roll = (sides) => sides / 2 + 1;

const host = {
  creatures: () => game,
  apply(change) {
    const creature = game[change.creature];
    if (change.type === "at" || change.type === "hp") creature[change.type] = change.value;
    if (change.type === "slots") creature.slots[change.level] = change.value;
    if (change.type === "spent" && change.kind === "reaction") creature.reaction = false;
  },
  // A roll has an option for each face. Anything else is accepted.
  ask: (question) => (question.kind === "roll" ? roll(question.options.length) : question.answers[0]),
  perform(damage) {
    game[damage.target].hp = Math.max(game[damage.target].hp - damage.amount, 0);
  },
  watch({ lines }) {
    for (const { text, depth } of lines) console.log("  ".repeat(depth) + text);
  },
  ...(address && { reconnect: join }),
};

const client = address ? await join() : start();
const fight = await HostedFight.open(client, { encounter: { creatures: sheets }, dice: "client", resolves: ["damage"] }, host);

// Elara marks the orc. The orc swings, then backs off and returns.
const turns = {
  Elara: () => fight.run("casts.prepare", { caster: "Elara", spell: "booming-blade", targets: ["Orc"] }),
  async Orc() {
    await fight.run("attacks.resolve", { attacker: "Orc", target: "Elara", weapon: "sword" });
    await fight.run("movement.walk", { mover: "Orc", path: ["E3", "D3"] });
  },
};

while (game.Elara.hp && game.Orc.hp) {
  for (const creature of Object.values(game)) creature.reaction = true;
  for (const [creature, play] of Object.entries(turns)) {
    if (!game[creature].hp) continue;
    await fight.run("turns.start", { creature });
    await play();
    await fight.run("turns.end", { creature });
  }
}

console.log(`Elara has ${game.Elara.hp} hp and ${game.Elara.slots[1]} slots. Orc has ${game.Orc.hp} hp.`);
await fight.client.call("close", { fight: fight.id });
fight.client.close();
