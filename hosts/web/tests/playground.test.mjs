// Plays the built site with real keys and buttons, by ticks. Pictures go to the folder `screenshots`.
/* global playground */
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { afterEach, test } from "node:test";
import { openPage, serve } from "./browser.mjs";

const address = await serve(resolve("../web/site"));
const { page, faults } = await openPage(`${address}?manual`);
await page.waitForFunction(() => window.playground || document.getElementById("progress").hidden);
assert.equal(await page.textContent("#status"), "Loading…");
afterEach(() => assert.deepEqual(faults.splice(0), []));
mkdirSync("screenshots", { recursive: true });

const model = (name) => readFileSync(`public/models/${name}.glb`);
const state = () => page.evaluate(() => playground.game.hero.player.snapshot());
const pieceCount = () => page.evaluate(() => playground.game.level.destruction.pieces.length);

/** Steps with what the controls say, and with the crosshair on `target` if there is one. Returns the events' types. */
function advance(ticks, target) {
  return page.evaluate(([ticks, target]) => {
    const aim = target && { lookMode: "at", lookAt: { x: target[0], y: target[1], z: target[2] } };
    const step = () => playground.game.hero.step({ ...playground.controls.read(1 / 60), ...aim });
    return Array.from({ length: ticks }, step).flat().map((event) => event.type);
  }, [ticks, target]);
}

async function click(ticks, target) {
  await page.mouse.down();
  const events = await advance(ticks, target);
  await page.mouse.up();
  return events;
}

async function picture(name) {
  await page.evaluate(() => {
    playground.game.hero.draw();
    playground.game.render();
  });
  writeFileSync(`screenshots/${name}.png`, await page.screenshot());
}

/** Unpauses, and stands the hero afresh at `feet`. */
async function play(feet, yaw = 0) {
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

/** Returns what the page says of it. */
async function drop(name, bytes, role) {
  await page.evaluate(([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, [name, Buffer.from(bytes).toString("base64")]);
  if (role) {
    await page.click(`#use button[value=${role}]`);
  }
  return page.locator("#message", { hasText: / is now | cannot be / }).textContent();
}

/** A glTF of one square, 20 m wide, at a height of 2 m. `change` may spoil it. */
function floorFile(change = () => {}) {
  const corners = Buffer.from(new Float32Array([-10, 2, -10, -10, 2, 10, 10, 2, 10, -10, 2, -10, 10, 2, 10, 10, 2, -10]).buffer);
  const gltf = {
    asset: { version: "2.0" }, scene: 0, scenes: [{ nodes: [0] }], nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 6, type: "VEC3", min: [-10, 2, -10], max: [10, 2, 10] }],
    bufferViews: [{ buffer: 0, byteLength: corners.length }],
    buffers: [{ byteLength: corners.length, uri: `data:application/octet-stream;base64,${corners.toString("base64")}` }],
  };
  change(gltf);
  return Buffer.from(JSON.stringify(gltf));
}

test("the axe is thrown at a target, and caught", async () => {
  const target = [5.5, 3.8, -26.9];
  await picture("menu");
  await play([3, 0, -14]);
  await page.mouse.down({ button: "right" });
  await advance(30, target);
  const thrown = await click(24, target);
  await picture("throw");
  await page.mouse.up({ button: "right" });
  thrown.push(...(await advance(60, target)));
  assert.ok(thrown.includes("throw") && thrown.includes("stick"), thrown.join());
  assert.ok([...(await click(2)), ...(await advance(120))].includes("catch"));
});

test("the terrace is climbed", async () => {
  await play([-9, 0, -12.5], Math.PI / 2);
  await page.keyboard.down("KeyW");
  await advance(30);
  await page.keyboard.up("KeyW");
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
  const damage = page.waitForFunction(() => Number.parseInt(document.getElementById("numbers").textContent) > 0);
  assert.ok((await advance(30, chest)).includes("stick"));
  await damage;
});

test("the gun holes the wall, and shots then pass through", async () => {
  await play([7, 0, -6]);
  await page.keyboard.press("KeyF");
  await advance(30, [7, 1.5, -11]);
  for (const [x, y] of [[7, 1.5], [6.7, 1.5], [7.3, 1.5], [7, 1.2], [7, 1.8], [7, 1.5]]) {
    await click(14, [x, y, -10.83]);
  }
  await picture("hole");
  assert.ok((await pieceCount()) > 5);
  const depths = await page.evaluate(() => {
    const aim = { held: playground.controls.mouseButtons[0], lookMode: "at", lookAt: { x: 7, y: 1.5, z: -10.83 } };
    return Array.from({ length: 20 }, () => playground.game.hero.step(aim)).flat().filter(({ type }) => type === "hit").map(({ point }) => point.z);
  });
  assert.ok(depths.some((z) => z < -12), depths.join());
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
  assert.equal(await tuned("camera.lock_range"), 0);
  await page.selectOption("#preset", "action");
  assert.equal(await tuned("motor.run_speed"), speed);
});

test("a dropped model breaks, and its pieces are saved", async () => {
  await page.click("#restart");
  await page.waitForFunction(() => playground.game.level.destruction.pieces.length === 0);
  await play();
  assert.match(await drop("gun.glb", model("gun"), "prop"), /gun.glb is now something to break/);
  await play();
  await page.keyboard.press("KeyF");
  await advance(30, [0, 0.2, 0.6]);
  await click(20, [0, 0.17, 0.6]);
  await picture("prop");
  const count = await pieceCount();
  assert.ok(count > 3);
  await page.evaluate(() => document.exitPointerLock());
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
  const glb = readFileSync(await download.path());
  const { nodes, materials } = JSON.parse(glb.subarray(20, 20 + glb.readUInt32LE(12)));
  assert.equal(nodes.filter(({ name }) => name?.startsWith("piece_")).length, count);
  assert.ok(materials.some(({ name }) => name.startsWith("metal")));
});

test("a dropped humanoid becomes the hero, and anything else is refused", async () => {
  const heroId = () => page.evaluate(() => playground.game.hero.figure.model.uuid);
  const before = await heroId();
  assert.match(await drop("bow.glb", model("bow"), "hero"), /bow.glb cannot be the hero: .*hips/);
  assert.equal(await heroId(), before);
  assert.match(await drop("brute.glb", readFileSync("brute.glb"), "hero"), /is now the hero/);
  await play();
  await page.keyboard.down("KeyD");
  assert.ok((await advance(45)).includes("footstep"));
  await page.keyboard.up("KeyD");
  await picture("hero");
  assert.notEqual(await heroId(), before);
});

test("broken files are refused with their reasons, and the game goes on", async () => {
  assert.match(await drop("<b>short.glb", model("axe").subarray(0, 3000)), /^<b>short.glb cannot be used: it is cut short/);
  assert.match(await drop("notes.glb", "some notes"), /it is not a GLB/);
  assert.match(await drop("two.gltf", floorFile((gltf) => (gltf.buffers[0].uri = "two.bin"))), /needs another file, two.bin/);
  assert.match(await drop("wall.gltf", floorFile((gltf) => (gltf.nodes[0].rotation = [0.5, 0.5, 0.5, 0.5])), "level"), /no floor/);
  await play();
  assert.ok((await state()).motor.grounded);
});

test("a dropped level is stood on", async () => {
  assert.match(await drop("floor.gltf", floorFile(), "level"), /is now the level/);
  await play();
  await picture("level");
  const { feet, grounded } = (await state()).motor;
  assert.ok(grounded && Math.abs(feet.y - 2) < 0.05);
});

test("it says so when there is no WebGL 2", async () => {
  const other = await openPage(address, { before: () => (HTMLCanvasElement.prototype.getContext = () => null) });
  await other.page.waitForSelector("#status:has-text('no WebGL 2')");
  assert.deepEqual(other.faults, []);
});
