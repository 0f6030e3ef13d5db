// Run by scripts/check_client.sh, against the installed package and real servers of its own.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import test from "node:test";

import { HostedFight, connect } from "spell-triggers";
import { start } from "spell-triggers/node";
import { WebSocket } from "ws";

const sword = { id: "sword", bonus: 5, damage: "6", damageType: "slashing" };
const encounter = {
  creatures: [
    { id: "orc", team: "foes", at: "D3", hp: 30, ac: 13, weapons: [sword] },
    { id: "User_42", team: "party", at: "C3", hp: 24, ac: 14, weapons: [sword], spells: ["shield"], slots: { 1: 1 } },
  ],
};
const node = (...words) => execFileSync(process.execPath, words, { encoding: "utf8" });

test("with a WebSocket server", async (t) => {
  const server = spawn("triggers", ["serve", "--websocket", "0", "--max-bytes", "100000"], { stdio: ["ignore", "pipe", "inherit"] });
  const [address] = await once(createInterface({ input: server.stdout }), "line");
  const join = () => connect(address, WebSocket);
  try {
    await t.test("the example game plays the same over both transports", () => {
      const story = node("game.js");
      // Every swing hits for 5 + 3, and the thunder deals 5. In round 1, a shield stops the orc and takes Elara's
      // reaction: 45 - 8 - 5 = 32. Then she is hit each round, and strikes as it leaves: 32 - 21 = 11, and 11 - 16.
      assert.match(story, /Elara has 8 hp and 0 slots\. Orc has 0 hp\.\n$/);
      assert.equal(node("game.js", address), story);
    });

    await t.test("a call whose answer is lost with the connection is carried out once", async () => {
      const [client, changes] = [await join(), []];
      const fight = await HostedFight.open(client, { encounter }, { apply: (one) => changes.push(one), reconnect: join });
      client.receive = () => client.close();
      await fight.run("damage.deal", { target: "orc", amount: 5, damageType: "fire" });
      assert.notEqual(fight.client, client);
      assert.deepEqual(changes, [{ type: "hp", creature: "orc", value: 25 }]);
      fight.client.close();
    });

    await t.test("another page takes up a fight at its question", async () => {
      const [first, second] = [await join(), await join()];
      const { fight } = await first.call("engine.open", { encounter });
      await first.call("engine.movement.step", { fight, mover: "orc", to: "E3" });
      first.close();
      const verdict = await (await HostedFight.attach(second, fight, { apply() {}, ask: () => "no" })).resume();
      assert.deepEqual([verdict.destination, verdict.proceeds], ["E3", true]);
      second.close();
    });

    await t.test("a wrong token and too large a message are explained", async () => {
      await assert.rejects(connect(`${address}x`, WebSocket), /token/);
      await assert.rejects((await join()).call("describe", { id: "x".repeat(100_001) }), /--max-bytes/);
    });
  } finally {
    server.kill();
  }
});

test("with a child process", async (t) => {
  const client = start();
  try {
    await t.test("a name that is cut inside an emoji is an error, and the next call is answered", async () => {
      await assert.rejects(client.call("describe", { id: "🐉".slice(0, 1) }), { name: "TriggersError", code: "parse_error" });
      assert.ok((await client.call("version")).methods.includes("engine.open"));
    });

    await t.test("a team answers its own question, and a creature is exported with what it spent", async () => {
      const { fight } = await client.call("create", { encounter, scripted: true, views: ["party", "foes"] });
      const { views } = await client.call("command", { fight, team: "foes", command: "attack", rolls: { d20: [10] } });
      assert.deepEqual([views.foes.question, views.party.question.options[0].helps], [null, true]);
      const { options } = await client.call("options", { fight, team: "party" });
      await client.call("command", { fight, team: "party", command: options[0] });
      const { creature } = await client.call("export", { fight, creature: "User_42" });
      assert.deepEqual([creature.hp, creature.slots], [24, { 1: 0 }]);
    });

    await t.test("the typed example's spell is valid", async () => {
      const { frostbite } = await import("./typed.js");
      assert.deepEqual(await client.call("validate", { document: frostbite }), { ok: true, diagnostics: [] });
    });
  } finally {
    client.close();
  }
});

test("a server that cannot start, or ends, leaves no call waiting", async () => {
  await assert.rejects(start(["./no-such-program"]).call("version"), /Cannot start/);
  await assert.rejects(start([process.execPath, "-e", "process.exit(3)"]).call("version"), /status 3/);
});

test("what a browser loads imports nothing of Node's", () => {
  for (const name of ["index", "client", "hosted", "socket"]) {
    assert.doesNotMatch(readFileSync(`node_modules/spell-triggers/dist/${name}.js`, "utf8"), /from "[^.]/);
  }
});
