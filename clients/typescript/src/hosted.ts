import { ConnectionLost } from "./client.js";
import type { Client, Method, Params, Result } from "./client.js";
import type { Asking, Change, Economy, Pending, Progress, ReplyParams } from "./generated/protocol.js";

type Emitter = Exclude<Method, `engine.${"open" | "load" | "save" | "state" | "answer"}`>;
type Unprefixed<M> = M extends `engine.${infer Name}` ? Name : never;

/** What `HostedFight.run` can do, such as `movement.step`. */
export type Act = Unprefixed<Emitter>;
type Arguments<A extends Act> = Omit<Params<`engine.${A}`>, "fight" | "serial">;
type VerdictOf<A extends Act> = NonNullable<Result<`engine.${A}`>["verdict"]>;

/** An act that content calls for, of a kind that the fight was opened to leave to the game. */
export type Request = Exclude<Pending, Asking>;
/** An answer alone, or with a slot, dice or a summoned creature. */
export type Answer = NonNullable<ReplyParams["answer"]> | Omit<ReplyParams, "fight" | "serial" | "pending">;

/** A game that keeps its own state. */
export interface Host {
  /** Write one of the engine's changes to that state. */
  apply(change: Change): void;
  /** What the game may have changed itself, by creature. It is sent with every call. */
  creatures?(): Record<string, Economy>;
  /** Without this, every question takes its default. */
  ask?(question: Asking): Answer | Promise<Answer>;
  /** Carry out a request, with `run` if need be. Give its total or outcome, unless those calls have settled it. */
  perform?(request: Request): Answer | void | Promise<Answer | void>;
  /** Hear of each call's events and narration, once its changes are applied. */
  watch?(progress: Progress): void;
  /** A new connection to the same server. With it, a call whose connection drops is still carried out once. */
  reconnect?(): Promise<Client>;
}

/** A fight whose state the game keeps. Await each `run` before the next, other than inside `perform`. */
export class HostedFight {
  private constructor(
    public client: Client,
    readonly id: string,
    private serial: number,
    private readonly host: Host,
  ) {}

  static async open(client: Client, params: Params<"engine.open">, host: Host): Promise<HostedFight> {
    const { fight, serial } = await client.call("engine.open", params);
    return new HostedFight(client, fight, serial, host);
  }

  /** Take up a fight that the server holds, as after `engine.load` or a reload of the page. */
  static async attach(client: Client, id: string, host: Host): Promise<HostedFight> {
    const { serial } = await client.call("engine.state", { fight: id });
    return new HostedFight(client, id, serial, host);
  }

  /** Run an act through all its questions and requests, and give its verdict. */
  async run<A extends Act>(act: A, params: Arguments<A>): Promise<VerdictOf<A>> {
    const { pending, verdict } = await this.send(`engine.${act}`, params);
    return (pending ? await this.settle(pending) : verdict) as VerdictOf<A>;
  }

  /** Go on with whatever waits, as after `attach`, or after `ask` threw. It gives the last verdict, if any. */
  async resume(): Promise<Progress["verdict"]> {
    let verdict = null;
    for (let now; (now = await this.client.call("engine.state", { fight: this.id })).pending; ) {
      verdict = await this.settle(now.pending);
    }
    return verdict;
  }

  private async settle(pending: Pending): Promise<Progress["verdict"]> {
    const reply = await this.reply(pending);
    const keys = typeof reply === "object" ? reply : { answer: reply };
    const next = await this.send("engine.answer", { ...keys, pending: pending.id });
    return next.pending ? this.settle(next.pending) : next.verdict;
  }

  private reply(pending: Pending): Answer | void | Promise<Answer | void> {
    if (pending.type === "question") return this.host.ask ? this.host.ask(pending) : pending.default;
    if (!this.host.perform) throw new TypeError(`The fight resolves "${pending.type}", so its host needs \`perform\`.`);
    return this.host.perform(pending);
  }

  private async send(method: Method, own: object): Promise<Progress> {
    const given = (own as Pick<ReplyParams, "creatures">).creatures ?? {};
    const creatures = { ...this.host.creatures?.() };
    for (const [id, keys] of Object.entries(given)) creatures[id] = { ...creatures[id], ...keys };
    // A copy, so that the very same call can be sent again, whatever the game does in the meantime.
    const params = structuredClone({ ...own, creatures, fight: this.id, serial: this.serial + 1 });
    const call = () => this.client.call(method, params as never) as Promise<Progress>;
    const progress = await call().catch(async (error) => {
      if (!(error instanceof ConnectionLost && this.host.reconnect)) throw error;
      this.client = await this.host.reconnect();
      return call();
    });
    this.serial = progress.serial;
    for (const change of progress.changes) this.host.apply(change);
    this.host.watch?.(progress);
    return progress;
  }
}
