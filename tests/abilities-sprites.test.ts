import { Abilities, anim } from "reprise/abilities";
import { AnimatedSpriteComponent, AnimationController, texture } from "reprise/renderer";
import { expect, it } from "vitest";
import { artFolder, headless } from "../src/presentation/renderer/renderer.fixture.js";

const folder = artFolder();

it("an anim step plays a sprite's animation once, from its start each time", async () => {
  const { put, step } = await headless({ preload: [texture("cells.png")] }, folder);
  const source = { sheet: "cells.png", frameWidth: 8 };
  const sprite = put(new AnimatedSpriteComponent({ source }));
  const controller = sprite.entity.add(
    new AnimationController({ idle: { source }, swing: { source, speed: 0.25 } }),
  );
  const timeline = [anim({ at: 0, name: "swing" })];
  const abilities = sprite.entity.add(new Abilities([{ id: "cut", timeline }]));
  const frames = [];
  for (let swings = 0; swings < 2; swings++) {
    abilities.send("cut");
    for (let i = 0; i < 10; i++) step();
    frames.push(sprite.frame);
  }
  expect([controller.current, controller.locked, frames]).toEqual(["swing", true, [2, 2]]);
});
