// Each mechanic in the yard, and the page round it.
/* global playground */
import assert from "node:assert/strict";
import { test } from "node:test";
import { init, Tuning } from "heft-3d";
import { openPage } from "./browser.mjs";
import { address, advance, click, hold, page, picture, pieceCount, play, state } from "./playing.mjs";

await init();

async function throwAt(target, ticks) {
  await page.mouse.down({ button: "right" });
  await advance(30, target);
  const events = await click(ticks, target);
  await page.mouse.up({ button: "right" });
  return events;
}

test("the axe is thrown at a target, and caught", async () => {
  const target = [5.5, 3.8, -26.9];
  await picture("menu");
  await play([3, 0, -14]);
  const thrown = await throwAt(target, 24);
  await picture("throw");
  thrown.push(...(await advance(60, target)));
  assert.ok(thrown.includes("throw") && thrown.includes("stick"), thrown.join());
  await click(40);
  await picture("recall");
  assert.ok((await advance(120)).includes("catch"));
});

test("the terrace is climbed", async () => {
  await play([-9, 0, -12.5], Math.PI / 2);
  await hold("KeyW", 30);
  await page.keyboard.press("Space");
  assert.ok((await advance(50)).includes("grab"));
  await picture("climb");
  await page.keyboard.down("KeyW");
  await page.keyboard.press("Space");
  await advance(70);
  await page.keyboard.up("KeyW");
  assert.ok(Math.abs((await state()).motor.feet.y - 2.5) < 0.05);
});

test("an arrow sticks in a dummy, which shows its damage", async () => {
  const chest = [-3.5, 1.2, -8];
  await play([-3, 0, 0]);
  await page.keyboard.press("KeyR");
  await advance(30, chest);
  await page.mouse.down();
  await advance(70, chest);
  await picture("bow");
  await page.mouse.up();
  // The number goes by the clock, so it is caught as it comes.
  await page.evaluate(() => new MutationObserver(([{ addedNodes }]) => (window.damage ??= addedNodes[0].textContent)).observe(document.getElementById("numbers"), { childList: true }));
  assert.ok((await advance(30, chest)).includes("stick"));
  assert.ok(Number.parseInt(await page.evaluate(() => window.damage)) > 0);
});

test("the ivy is climbed, and a mark shows the next hold", async () => {
  await play([-10.5, 0, -24], Math.PI / 2);
  await hold("KeyW", 20);
  await page.keyboard.press("Space");
  await hold("KeyW", 90);
  await picture("ivy");
  assert.equal((await state()).climb.phase, "surface");
  await play([-10.4, 0, -19.5], Math.PI / 2);
  await hold("KeyW", 20);
  await page.keyboard.press("Space");
  await advance(60);
  await hold("KeyW", 10);
  await picture("holds");
  assert.ok(await page.isVisible("#hold"));
  await page.keyboard.press("Space");
  assert.ok((await hold("KeyW", 40)).includes("hop"));
});

test("a dummy is locked on to and struck, and a heavy attack slices a barrel", async () => {
  await play([2.5, 0, -15.2]);
  await page.keyboard.press("KeyQ");
  assert.ok((await advance(20)).includes("lock"));
  const events = await click(3);
  for (let i = 0; i < 20 && !events.includes("hit"); i++) events.push(...(await advance(3)));
  await advance(6);
  await picture("melee");
  assert.ok(events.includes("hit") && (await page.isVisible("#lock")));
  await play([-6.1, 0, -24.3]);
  await hold("KeyE", 20);
  await advance(60);
  await picture("slice");
  assert.equal(await pieceCount(), 2);
});

test("the gun shatters the pane", async () => {
  const pane = [13, 1.3, -6];
  await play([10, 0, -1.5]);
  await page.keyboard.press("KeyF");
  await advance(30, pane);
  const before = await pieceCount();
  assert.ok((await click(14, pane)).includes("shot"));
  await picture("gun");
  assert.ok((await pieceCount()) > before + 5);
  assert.match(await page.textContent("#ammo"), /^\d+ \/ \d+$/);
});

test("the axe holes the wall, and shots then pass through", async () => {
  const spot = [7, 1.5, -10.83];
  const shoot = async () => {
    await play([7, 0, -6]);
    await page.keyboard.press("KeyF");
    await advance(40, spot);
    return page.evaluate(([x, y, z]) => {
      const events = playground.game.hero.step({ pressed: playground.controls.mouseButtons[0], lookMode: "at", lookAt: { x, y, z } });
      return events.find(({ type }) => type === "hit").point.z;
    }, spot);
  };
  assert.ok((await shoot()) > -11);
  await play([7, 0, -6]);
  await throwAt(spot, 24);
  await picture("burst");
  await play([8, 0, -7]);
  await advance(120, spot);
  await picture("hole");
  assert.ok((await shoot()) < -12);
});

test("cutting down the pillars drops the lintel", async () => {
  const isHigh = () => page.evaluate(() => playground.game.level.group.getObjectByName("lintel") !== undefined);
  assert.ok(await isHigh());
  for (const x of [8, 13]) {
    await play([10.5, 0, -13]);
    await throwAt([x, 1.5, -19.75], 30);
  }
  await advance(70, [10.5, 2, -20]);
  await picture("collapse");
  assert.ok(!(await isHigh()));
});

test("a pad moves the hero", async () => {
  await play();
  await page.evaluate(() => (navigator.getGamepads = () => [{ mapping: "standard", axes: [1, 0, 0, 0], buttons: [{ pressed: true }] }]));
  assert.ok((await advance(40)).includes("jump"));
  await page.evaluate(() => delete navigator.getGamepads);
  assert.ok((await state()).motor.feet.x > 1);
});

test("losing focus pauses, and the sliders and presets tune", async () => {
  const tuned = (name) => page.evaluate((name) => playground.game.hero.player.tuning.get(name), name);
  await page.evaluate(() => dispatchEvent(new Event("blur")));
  assert.ok(await page.isVisible("#menu"));
  const speed = await tuned("motor.run_speed");
  await page.fill("[name='motor.run_speed']", "1000");
  assert.ok((await tuned("motor.run_speed")) > 2 * speed);
  await page.selectOption("#preset", "classic");
  assert.ok(await page.evaluate((saved) => playground.game.hero.player.tuning.save().every((byte, i) => byte === saved[i]), [...new Tuning("classic").save()]));
  await page.selectOption("#preset", "action");
  assert.equal(await tuned("motor.run_speed"), speed);
});

test("the game goes on with any slider at either end", async () => {
  const moved = await page.evaluate(() => {
    const [section, preset] = [document.getElementById("section"), document.getElementById("preset")];
    let count = 0;
    for (const { value } of section.options) {
      section.value = value;
      section.onchange();
      for (const slider of document.querySelectorAll("#sliders input")) {
        for (const end of [slider.min, slider.max]) {
          slider.value = end;
          slider.oninput();
          playground.game.hero.step({ move: { y: 1 } });
        }
        preset.onchange();
        count++;
      }
    }
    return count;
  });
  assert.equal(moved, Tuning.fields.length);
});

test("the clock runs the game only while it is played", async () => {
  const { page, faults } = await openPage(address, { viewport: { width: 480, height: 270 } });
  const ticksIn = (frames) => page.evaluate(async (frames) => {
    const before = playground.game.hero.player.tick;
    for (let i = 0; i < frames; i++) await new Promise(requestAnimationFrame);
    return playground.game.hero.player.tick - before;
  }, frames);
  await page.click("#play");
  await page.waitForSelector("#menu", { state: "hidden" });
  assert.ok((await ticksIn(4)) > 0);
  await page.evaluate(() => dispatchEvent(new Event("blur")));
  assert.equal(await ticksIn(4), 0);
  assert.ok((await page.evaluate(() => document.getElementById("progress").value)) > 0.9);
  assert.deepEqual(faults, []);
  await page.close();
});

test("it says so when there is no WebGL 2", async () => {
  const other = await openPage(address, { before: () => (HTMLCanvasElement.prototype.getContext = () => null) });
  await other.page.waitForSelector("#status:has-text('no WebGL 2')");
  assert.deepEqual(other.faults, []);
});
