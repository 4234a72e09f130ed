// Opens the built site, and plays it with real keys and buttons, by ticks. Pictures go to the folder `screenshots`.
/* global playground */
import assert from "node:assert/strict";
import { resolve } from "node:path";
import { afterEach } from "node:test";
import { openPage, serve } from "./browser.mjs";

export const address = await serve(resolve("../web/site"));
const { page, faults } = await openPage(`${address}?manual`);
await page.waitForFunction(() => window.playground || document.getElementById("progress").hidden);
assert.equal(await page.textContent("#status"), "Loading…");
afterEach(() => assert.deepEqual(faults.splice(0), []));

export { page };

export const state = () => page.evaluate(() => playground.game.hero.player.snapshot());
export const pieceCount = () => page.evaluate(() => playground.game.level.destruction.pieces.length);

/** Steps with what the controls say, and with the crosshair on `target` if there is one. Returns the events' types. */
export function advance(ticks, target) {
  return page.evaluate(([ticks, target]) => {
    const aim = target && { lookMode: "at", lookAt: { x: target[0], y: target[1], z: target[2] } };
    const step = () => playground.game.hero.step({ ...playground.controls.read(1 / 60), ...aim });
    return Array.from({ length: ticks }, step).flat().map((event) => event.type);
  }, [ticks, target]);
}

export async function click(ticks, target) {
  await page.mouse.down();
  const events = await advance(ticks, target);
  await page.mouse.up();
  return events;
}

export async function picture(name) {
  await page.evaluate(() => {
    playground.game.hero.draw();
    playground.game.render();
  });
  await page.screenshot({ path: `screenshots/${name}.png` });
}

/** Unpauses, and stands the hero afresh at `feet`. */
export async function play(feet, yaw = 0) {
  if (await page.isVisible("#menu")) {
    await page.click("#play");
    await page.waitForSelector("#menu", { state: "hidden" });
  }
  await page.evaluate(([feet, yaw]) => {
    playground.controls.read(0);
    playground.game.hero.reset(feet ? { x: feet[0], y: feet[1], z: feet[2] } : playground.game.level.start.feet, yaw);
  }, [feet, yaw]);
  await advance(10);
}

export async function hold(key, ticks, target) {
  await page.keyboard.down(key);
  const events = await advance(ticks, target);
  await page.keyboard.up(key);
  return events;
}

export async function pause() {
  await page.evaluate(() => document.exitPointerLock());
  await page.waitForSelector("#menu");
}
