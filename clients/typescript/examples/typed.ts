// What the types know. Each line under `@ts-expect-error` is a mistake that the compiler must catch.

import { HostedFight, connect } from "spell-triggers";
import type { Change, Client, Event, content } from "spell-triggers";

export const frostbite: content.Spell = {
  id: "frostbite",
  name: "Frostbite",
  level: 0,
  castingTime: { unit: "action" },
  range: { type: "ranged", distance: 60 },
  duration: { type: "instantaneous" },
  effects: [{ trigger: { type: "immediate" }, do: [{ type: "damage", dice: "1d6", damageType: "cold" }] }],
};

export const mistakes: content.Step[] = [
  // @ts-expect-error: a push needs its feet
  { type: "push" },
  // @ts-expect-error: that key is another step's
  { type: "push", feet: 10, damageType: "cold" },
  // @ts-expect-error: there is no such step
  { type: "shove", feet: 10 },
];

export function harm(event: Event): number {
  // @ts-expect-error: not every event has an amount
  event.amount;
  return event.type === "damage_taken" ? event.amount : 0;
}

export function square(change: Change): string | undefined {
  return change.type === "at" ? change.value : undefined;
}

export async function play(client: Client, encounter: content.Encounter): Promise<string[]> {
  const { fight } = await client.call("create", { encounter, views: ["party"] });
  const { options } = await client.call("options", { fight, team: "party" });
  const { views } = await client.call("command", { fight, team: "party", command: options[0] ?? "end-turn" });
  const { creature } = await client.call("export", { fight, creature: "elara" });
  await client.call("create", { encounter: { creatures: [creature], content: [frostbite] } });
  // @ts-expect-error: the command is missing
  await client.call("command", { fight });
  // @ts-expect-error: there is no such method
  await client.call("craete", { encounter });
  return views["party"]?.lines.map((line) => line.text) ?? [];
}

export async function inBrowser(address: string, encounter: content.Encounter): Promise<boolean> {
  const fight = await HostedFight.open(await connect(address, WebSocket), { encounter }, { apply: square });
  // @ts-expect-error: it is written bonus_action
  await fight.run("actions.spent", { creature: "orc", kind: "bonus-action" });
  // @ts-expect-error: hit points are a number
  await fight.run("turns.start", { creature: "orc", creatures: { orc: { hp: "7" } } });
  return (await fight.run("attacks.resolve", { attacker: "orc", target: "elara", weapon: "axe" })).hit;
}
