/** The secret that claims a place in a room again. Whoever holds it can take that place, so never share it. */
export interface RoomTicket {
  /** The room's code. */
  readonly code: string;
  /** Known only to the server and the place's occupant. */
  readonly key: string;
}

/** The part of the Web Storage interface in which a ticket outlives a reload. */
export type TicketStorage = Pick<Storage, "getItem" | "setItem" | "removeItem">;

/** Remembers the latest ticket for one server. Storage that is blocked or full only costs the return after a reload. */
export class TicketStore {
  private readonly item: string;

  constructor(
    server: string,
    private readonly storage: TicketStorage | null | undefined,
  ) {
    this.item = `reprise.room ${server}`;
  }

  read(): RoomTicket | undefined {
    return this.attempt((storage) => {
      const { code, key } = JSON.parse(storage.getItem(this.item) ?? "{}");
      return typeof code === "string" && typeof key === "string" ? { code, key } : undefined;
    });
  }

  write(ticket: RoomTicket): void {
    this.attempt((storage) => storage.setItem(this.item, JSON.stringify(ticket)));
  }

  /** Leaves a newer ticket alone. */
  forget(ticket: RoomTicket): void {
    if (this.read()?.key === ticket.key) this.attempt((storage) => storage.removeItem(this.item));
  }

  private attempt<T>(action: (storage: TicketStorage) => T): T | undefined {
    try {
      // Only a page has a default: clients in one Node process would share the storage, and so each other's places.
      const fallback = typeof window === "undefined" ? null : window.sessionStorage;
      const storage = this.storage === undefined ? fallback : this.storage;
      return storage ? action(storage) : undefined;
    } catch {
      return undefined;
    }
  }
}
