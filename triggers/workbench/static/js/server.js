// Calls to the server. Each is a method of `Calls` in calls.py.

import { signal } from "./signals.js";

export const online = signal(true);

/** A sentence for the user, and a code for the page. */
export class Fault extends Error {
  constructor(message, code) {
    super(message);
    this.code = code;
  }
}

export async function call(name, parameters = {}) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(parameters) };
  let response, reply;
  try {
    response = await fetch(`call/${name}`, request);
    reply = await response.json();
  } catch {
    online.value = false;
    throw new Fault("The server does not answer.", "offline");
  }
  online.value = true;
  if (!response.ok) throw new Fault(reply.message, reply.code);
  return reply;
}

/** What does not change while the server runs. */
export const hello = await call("hello");
