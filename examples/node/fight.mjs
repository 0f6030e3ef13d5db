// Plays a whole fight over `triggers serve`, with nothing but Node 18 or later.
//
//   node fight.mjs                       if `triggers` is on the path
//   node fight.mjs python -m triggers    or say how to start it

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

const [program = "triggers", ...words] = process.argv.slice(2);
const server = spawn(program, [...words, "serve"], { stdio: ["pipe", "pipe", "inherit"] });
server.on("error", (error) => {
  console.error(`Cannot start ${program}: ${error.message}`);
  process.exit(2);
});
const responses = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
let id = 0;

// Responses come in the order of their requests, so the next line is ours.
async function call(method, params) {
  server.stdin.write(JSON.stringify({ jsonrpc: "2.0", id: ++id, method, params }) + "\n");
  const line = await responses.next();
  if (line.done) throw new Error("The server has ended.");
  const { result, error } = JSON.parse(line.value);
  if (error) throw new Error(`${error.data.code}: ${error.message}`);
  for (const { text, depth } of result.lines ?? []) console.log("  ".repeat(depth) + text);
  return result;
}

const encounter = {
  creatures: [
    {
      id: "elara", name: "Elara", team: "party", at: "C3", hp: 24, ac: 14,
      slots: { 1: 2 }, spells: ["booming-blade", "shield"],
      weapons: [{ id: "sword", bonus: 5, damage: "1d8+3", damageType: "slashing" }],
    },
    {
      id: "orc", name: "Orc", team: "raiders", at: "D3", hp: 30, ac: 13,
      weapons: [{ id: "axe", bonus: 5, damage: "1d12+3", damageType: "slashing" }],
    },
  ],
};

let now = await call("create", { encounter, seed: 1 });
const { fight } = now;

// Give a command, and take every reaction that it offers to anyone.
async function play(command) {
  now = await call("command", { fight, command });
  while (now.question) {
    now = await call("answer", { fight, question: now.question.id, answer: now.question.answers[0] });
  }
}

// Play the first legal command with this verb, if there is one.
async function attempt(verb) {
  const { options } = await call("options", { fight });
  const option = options.find((one) => one.verb === verb);
  if (option && !now.over) await play(option.command);
}

// Elara marks the orc. The orc swings, then backs off and returns, whatever the warning says.
while (!now.over) {
  if (now.turn === "elara") {
    await play("cast spell: booming-blade to: orc");
  } else {
    await attempt("attack");
    const command = "move to: E3 D3";
    if (!now.over) {
      console.log(`Warning: ${(await call("preview", { fight, command })).message}`);
      await play(command);
    }
  }
  await attempt("end-turn");
}

const { creatures } = await call("state", { fight });
console.log(`Winner: ${now.teams}. ${creatures.map(({ name, hp }) => `${name} has ${hp} hp.`).join(" ")}`);
await call("close", { fight });
server.stdin.end();
