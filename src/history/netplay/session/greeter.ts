import { freshSeed } from "../../../core/internal.js";
import type { Message } from "../protocol/mailroom.js";
import type { Hello, SaveParcel, Terms } from "../protocol/packets.js";
import type { Charter, Peer, Role } from "./role.js";
import { refusalOf, SessionError } from "./session-error.js";

const HELLO_EVERY_MS = 100;
// A hello older than this says nothing of the present.
const FRESH_MS = 1000;

/** The ways in which a handshake ends. */
export interface Greeted {
  /** Every player is at the door: the match begins. */
  found(charter: Charter): void;
  /** It is under way, and `donor` will feed this peer from the save, or from frame 0 if there is none. */
  follow(charter: Charter, donor: number, save: SaveParcel | undefined): void;
  refuse(error: SessionError, peer: number): void;
}

/** The handshake: finds out whether a match is beginning or under way, and whether this peer belongs in it. */
export class Greeter implements Role {
  private readonly hello: Hello;
  private readonly heard = new Map<number, { hello: Hello; atMs: number }>();
  private readonly nonces = new Set<number>();
  private donor: number | undefined;
  private save: SaveParcel | undefined;
  private sentMs = -Infinity;
  private decided = false;

  constructor(
    private readonly peer: Peer,
    terms: Terms,
    private readonly outcome: Greeted,
  ) {
    const offers = peer.settings.types ? "save" : "inputs";
    this.hello = { kind: "hello", terms, nonce: freshSeed() >>> 0, phase: "waiting", offers, founders: [] };
  }

  receive(from: number, message: Message): void {
    const { mail, settings } = this.peer;
    if (from >= settings.players) return;
    if (message.kind === "save" && from === this.donor && message.nonce === this.hello.nonce)
      this.save = message;
    if (message.kind !== "hello") return;
    // The other side must learn of a refusal too.
    if (this.hello.phase === "refused" && message.phase === "waiting") mail.send(from, this.hello);
    this.nonces.add(message.nonce);
    this.heard.set(from, { hello: message, atMs: mail.nowMs });
  }

  update(): void {
    if (this.decided) return;
    const { mail, settings } = this.peer;
    if (this.save)
      return this.decide().follow(this.charter(this.heard.get(this.donor!)!.hello), this.donor!, this.save);
    const fresh = [...this.heard]
      .filter(([, { atMs }]) => mail.nowMs - atMs < FRESH_MS)
      .sort(([a], [b]) => a - b);
    const running = fresh.filter(([, { hello }]) => hello.phase === "running");
    const chosen = running.find(([player]) => player === this.donor) ?? running[0];
    if (chosen) return this.join(chosen[0], chosen[1].hello);

    this.donor = undefined;
    if (settings.localPlayer >= settings.players || fresh.length < settings.players - 1) return;
    for (const [player, { hello }] of fresh) if (this.refuses(player, hello, false)) return;
    if (fresh.some(([, { hello }]) => hello.phase === "refused")) return;
    const founders = Array.from(
      { length: settings.players },
      (_, at) => (this.heard.get(at)?.hello ?? this.hello).nonce,
    );
    this.decide().found(this.charter({ ...this.hello, founders }));
  }

  send(): void {
    const { mail } = this.peer;
    if (this.hello.phase === "refused" || mail.nowMs - this.sentMs < HELLO_EVERY_MS) return;
    this.sentMs = mail.nowMs;
    this.broadcast();
    if (this.donor !== undefined && !this.save)
      mail.send(this.donor, { kind: "wantSave", nonce: this.hello.nonce });
  }

  private join(player: number, hello: Hello): void {
    const { localPlayer, types } = this.peer.settings;
    if (hello.founders[localPlayer] === this.hello.nonce) return this.decide().found(this.charter(hello));
    const bySave = hello.offers === "save";
    if (this.refuses(player, hello, bySave)) return;
    if (!bySave) return this.decide().follow(this.charter(hello), player, undefined);
    if (types) return void (this.donor = player);
    const message = `player ${player} offers a save of the match, which cannot be loaded without the types option. Give every peer the same.`;
    this.decide().refuse(new SessionError("settings", message), player);
  }

  private refuses(player: number, { terms }: Hello, bySave: boolean): boolean {
    const error = refusalOf(this.hello.terms, terms, player, bySave);
    if (!error) return false;
    this.hello.phase = "refused";
    this.broadcast();
    this.decide().refuse(error, player);
    return true;
  }

  private decide(): Greeted {
    this.decided = true;
    return this.outcome;
  }

  private charter({ terms, founders }: Hello): Charter {
    return {
      hello: { ...this.hello, phase: "running", terms, founders },
      nonces: new Set([...this.nonces, ...founders]),
    };
  }

  private broadcast(): void {
    const { mail, settings } = this.peer;
    for (let player = 0; player < settings.players; player++) {
      if (player !== settings.localPlayer) mail.send(player, this.hello);
    }
  }
}
