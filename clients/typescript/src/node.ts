import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

import { Client } from "./client.js";

/** Start a server as a child process, such as `["python", "-m", "triggers", "serve", "--content", "spells"]`. */
export function start([program = "triggers", ...words]: readonly string[] = ["triggers", "serve"]): Client {
  const child = spawn(program, words, { stdio: ["pipe", "pipe", "inherit"] });
  const client = new Client({ send: (message) => child.stdin.write(`${message}\n`), close: () => child.stdin.end() });
  createInterface({ input: child.stdout }).on("line", (line) => client.receive(line));
  child.on("error", (error) => client.lost(`Cannot start ${program}: ${error.message}`));
  child.on("close", (status, signal) => client.lost(`The server has ended (${signal ?? `status ${status}`}).`));
  child.stdin.on("error", () => {}); // "close" follows, and says more
  return client;
}
