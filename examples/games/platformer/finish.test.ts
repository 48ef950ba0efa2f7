import { it } from "vitest";
import { finishLevel } from "./finish.fixture.js";

it("lets the explorer finish the first level, and its cutscene leads on", () => finishLevel(0));
