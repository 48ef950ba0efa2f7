import * as maps from "../../src/presentation/tilemap/maps.fixture.js";
import * as tilemap from "reprise/tilemap";
import { Transform } from "reprise";
import { boot, put } from "./renderer.fixture.js";

/** Loads a map from its JSON as a file would be, and shows it. */
async function show(json, { config, options, scale = 1, handle = tilemap.tiledMap } = {}) {
  await boot(config);
  const { assets } = window.engine;
  const read = assets.readBytes.bind(assets);
  assets.readBytes = async (path) =>
    path === "map" ? new TextEncoder().encode(JSON.stringify(json)) : read(path);
  const source = handle("map");
  await window.scene.assets.load(source);
  const map = put(new tilemap.TilemapComponent({ source, ...options }));
  map.entity.get(Transform).setScale(scale, scale);
  return map;
}

Object.assign(window, maps, { tilemap, show });
