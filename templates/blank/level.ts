import { Scene, Transform } from "reprise";
import { RigidBodyComponent } from "reprise/physics";
import { tiledMap, TilemapCollider, TilemapComponent } from "reprise/tilemap";
import { Player, PLAYER_ART } from "./player.js";

const MAP = tiledMap("level.tmx");

export const actions = {
  left: ["ArrowLeft", "KeyA", "GamepadLeftStickLeft"],
  right: ["ArrowRight", "KeyD", "GamepadLeftStickRight"],
  up: ["ArrowUp", "KeyW", "GamepadLeftStickUp"],
  down: ["ArrowDown", "KeyS", "GamepadLeftStickDown"],
};

/** The room is seen from above, so nothing falls. */
export const physics = { gravity: { x: 0, y: 0 } };

export class Level extends Scene {
  readonly name = "level";
  readonly preload = [MAP, PLAYER_ART];

  onEnter() {
    const room = this.spawn("room");
    room.add(new Transform());
    const map = room.add(new TilemapComponent({ source: MAP }));
    room.add(new RigidBodyComponent({ type: "static" }));
    room.add(new TilemapCollider({ tileLayer: "Walls" }));

    this.spawn(Player, map.findObjectByName("start")!, { key: "player" });
  }
}
