import type { ErrorObject, Methods } from "./generated/protocol.js";

export type Method = keyof Methods;
export type Params<M extends Method> = Methods[M]["params"];
export type Result<M extends Method> = Methods[M]["result"];

/** A way to a server. Whoever makes one passes what comes back to `Client.receive` and `Client.lost`. */
export interface Transport {
  send(message: string): void;
  close(): void;
}

/** The server's error. Branch on `code`, a stable word such as `not_your_turn`. */
export class TriggersError extends Error {
  override name = "TriggersError";
  readonly code: string;
  readonly data: ErrorObject["data"];

  constructor({ message, data }: ErrorObject) {
    super(message);
    this.code = data.code;
    this.data = data;
  }
}

/** No answer will come. The call may have been carried out, or not. */
export class ConnectionLost extends Error {
  override name = "ConnectionLost";
}

type Response = { id: number | null; result?: unknown; error?: ErrorObject };

/** One connection to `triggers serve`. Every call settles: with its result, its error, or `ConnectionLost`. */
export class Client {
  private readonly waiting = new Map<number, { resolve(result: never): void; reject(error: Error): void }>();
  private lastId = 0;
  private ended: string | undefined;

  constructor(private readonly transport: Transport) {}

  call<M extends Method>(method: M, ...[params]: {} extends Params<M> ? [Params<M>?] : [Params<M>]): Promise<Result<M>> {
    return new Promise((resolve, reject) => {
      if (this.ended !== undefined) throw new ConnectionLost(this.ended);
      const id = ++this.lastId;
      const message = JSON.stringify({ jsonrpc: "2.0", id, method, params });
      this.waiting.set(id, { resolve, reject });
      this.transport.send(message);
    });
  }

  /** Hang up. A child process ends with its fights; a WebSocket server keeps them. */
  close(): void {
    this.lost("The client was closed.");
    this.transport.close();
  }

  /** For a transport: a message has come. */
  receive(message: string): void {
    let response: Response;
    try {
      response = JSON.parse(message);
    } catch {
      this.lost(`The server said something that is not JSON: ${message.slice(0, 80)}`);
      return this.transport.close();
    }
    // Responses come in order, so one whose id could not be read belongs to the oldest call.
    const id = response.id ?? this.waiting.keys().next().value ?? 0;
    const call = this.waiting.get(id);
    this.waiting.delete(id);
    if (response.error) call?.reject(new TriggersError(response.error));
    else call?.resolve(response.result as never);
  }

  /** For a transport: no more will come. */
  lost(why: string): void {
    this.ended ??= why;
    for (const call of this.waiting.values()) call.reject(new ConnectionLost(this.ended));
    this.waiting.clear();
  }
}
