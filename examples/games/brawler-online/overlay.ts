import type { NetplayRoom, Session, WebRtcTransport } from "reprise/netplay";

const field = (id: string) => document.querySelector<HTMLInputElement>(`#${id}`)!;

export function showNotice(text: string): void {
  if (field("notice").textContent !== text) field("notice").textContent = text;
}

function noticeOf(session: Session, room: NetplayRoom): string {
  const problem = session.error ?? session.desync;
  if (problem) return problem.message;
  if (room.status !== "connected") return room.status === "closed" ? "The room has closed." : "Reconnecting…";
  if (session.status === "connecting")
    return "Waiting for a second player. Share the link below, or open it in a second window.";
  if (session.status === "joining") return "Catching up…";
  const missing = [0, 1].find((player) => !session.isPresent(player));
  return missing === undefined ? "" : `Player ${missing + 1} is away.`;
}

/** Keeps the link, the ping and the rollbacks on screen. It only reads the session. */
export function showOverlay(session: Session, room: NetplayRoom, direct: WebRtcTransport | undefined): void {
  field("link").value = location.href;
  field("link").onfocus = () => field("link").select();
  field("delay").oninput = () => (session.inputDelay = field("delay").valueAsNumber);
  // Left with the focus, the slider would take the arrow keys.
  field("delay").onpointerup = () => field("delay").blur();
  const refresh = () => {
    const { pingMs, rollbacks, rollbackDepth } = session.stats;
    const isDirect = !room.spectator && direct?.route(1 - room.localPlayer) === "direct";
    field("stats").textContent = [
      room.spectator
        ? "spectator"
        : `player ${room.localPlayer + 1}, in ${["blue", "amber"][room.localPlayer]}`,
      `ping      ${Math.round(pingMs)} ms, ${isDirect ? "direct" : "relayed"}`,
      `rollbacks ${rollbacks}, last ${rollbackDepth} deep`,
      `delay     ${session.inputDelay} frames`,
    ].join("\n");
    showNotice(noticeOf(session, room));
    requestAnimationFrame(refresh);
  };
  refresh();
}
