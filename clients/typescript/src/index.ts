export { Client, ConnectionLost, TriggersError } from "./client.js";
export type { Method, Params, Result, Transport } from "./client.js";
export { HostedFight } from "./hosted.js";
export type { Act, Answer, Host, Request } from "./hosted.js";
export { connect } from "./socket.js";
export type { Socket } from "./socket.js";
export type * from "./generated/protocol.js";
export type * as content from "./generated/content.js";
