import { Client, ConnectionLost } from "./client.js";

/** What is needed of a WebSocket: a browser's, Node's from version 22, or that of the `ws` package. */
export interface Socket {
  send(message: string): void;
  close(): void;
  addEventListener(type: "open" | "error", listener: () => void): void;
  addEventListener(type: "message", listener: (event: { data: unknown }) => void): void;
  addEventListener(type: "close", listener: (event: { code: number }) => void): void;
}

const TOO_LARGE = 1009;

/** Connect to the address that `triggers serve --websocket` printed. */
export function connect(address: string, Kind: new (address: string) => Socket = globalThis.WebSocket): Promise<Client> {
  return new Promise((resolve, reject) => {
    if (!Kind) throw new TypeError("There is no WebSocket here. Pass that of the `ws` package.");
    const socket = new Kind(address);
    const client = new Client(socket);
    socket.addEventListener("open", () => resolve(client));
    socket.addEventListener("message", ({ data }) => client.receive(String(data)));
    socket.addEventListener("error", () => {
      reject(new ConnectionLost("Cannot connect. Check the address, its token, and the server's --origin."));
    });
    socket.addEventListener("close", ({ code }) => {
      client.lost(code === TOO_LARGE ? "A message was past the server's --max-bytes." : "The connection has closed.");
    });
  });
}
