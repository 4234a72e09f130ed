// Files that are dropped on the playground.
/* global playground */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { advance, click, hold, page, pause, picture, pieceCount, play, state } from "./playing.mjs";

const model = (name) => readFileSync(`public/models/${name}.glb`);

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

test("a dropped model breaks, and its pieces are saved", async () => {
  await play();
  assert.match(await drop("gun.glb", model("gun"), "prop"), /gun.glb is now something to break/);
  await play();
  await page.keyboard.press("KeyF");
  await advance(30, [0, 0.3, 0.5]);
  await click(20, [0, 0.28, 0.5]);
  await picture("prop");
  const count = await pieceCount();
  assert.ok(count > 3);
  await pause();
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
  const glb = readFileSync(await download.path());
  const { nodes, materials } = JSON.parse(glb.subarray(20, 20 + glb.readUInt32LE(12)));
  assert.equal(nodes.filter(({ name }) => name?.startsWith("piece_")).length, count);
  assert.ok(materials.some(({ name }) => name.startsWith("metal")));
  await page.click("#restart");
  await page.waitForFunction(() => playground.game.level.destruction.pieces.length === 0);
});

test("a dropped humanoid becomes the hero, and anything else is refused", async () => {
  const heroId = () => page.evaluate(() => playground.game.hero.figure.model.uuid);
  const before = await heroId();
  assert.match(await drop("bow.glb", model("bow"), "hero"), /bow.glb cannot be the hero: .*hips/);
  assert.equal(await heroId(), before);
  assert.match(await drop("brute.glb", readFileSync("brute.glb"), "hero"), /is now the hero/);
  await play();
  assert.ok((await hold("KeyD", 45)).includes("footstep"));
  await picture("hero");
  await hold("KeyF", 40);
  await picture("hero-gun");
  assert.notEqual(await heroId(), before);
});

test("broken files are refused with their reasons, and the game goes on", async () => {
  assert.match(await drop("<b>short.glb", model("axe").subarray(0, 3000)), /^<b>short.glb cannot be used: it is cut short/);
  assert.match(await drop("notes.glb", "some notes"), /it is not a GLB/);
  assert.match(await drop("half.gltf", floorFile().subarray(0, 99)), /cannot be used: .*JSON/);
  assert.match(await drop("empty.gltf", floorFile((gltf) => (gltf.scenes[0].nodes = []))), /it has no meshes/);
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

test("a texture that is not in the file is left out, and not fetched", async () => {
  const textured = (gltf) => {
    Object.assign(gltf, { images: [{ uri: "bricks.png" }], textures: [{ source: 0 }], materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }] });
    gltf.meshes[0].primitives[0].material = 0;
  };
  assert.match(await drop("bricks.gltf", floorFile(textured), "level"), /is now the level. It goes without bricks.png/);
});

test("the hero starts on a block, not inside it", async () => {
  const lidAndBase = (gltf) => {
    gltf.nodes.push({ mesh: 0, translation: [0, 6, 0], scale: [0.9, 1, 0.9] }, { mesh: 0, translation: [0, 4, 0], rotation: [1, 0, 0, 0], scale: [0.9, 1, 0.9] });
    gltf.scenes[0].nodes.push(1, 2);
  };
  assert.match(await drop("block.gltf", floorFile(lidAndBase), "level"), /is now the level/);
  await play();
  assert.ok(Math.abs((await state()).motor.feet.y - 8) < 0.05);
});

test("other people's levels, rigs and compressed models are used", { skip: !process.env.HEFT_CORPUS }, async () => {
  const use = async (path, role) => assert.match(await drop(path, readFileSync(join(process.env.HEFT_CORPUS, path)), role), / is now /);
  for (const name of ["statue_draco_u32", "statue_gltfpack", "statue_webp"]) {
    await use(`models/${name}.glb`, "prop");
    await play();
    const target = await page.evaluate(() => playground.game.level.group.children.at(-1).position.toArray());
    const before = await pieceCount();
    await hold("KeyF", 30, target);
    for (let height = 0.1; height < 0.6; height += 0.1) await click(8, [target[0], target[1] + height, target[2]]);
    assert.ok((await pieceCount()) > before, name);
  }
  await use("rigs/kaykit_knight.glb", "hero");
  await play();
  await hold("KeyF", 40);
  await picture("knight-gun");
  for (const name of ["playground", "living_room"]) {
    await use(`levels/${name}.glb`, "level");
    await play();
    await picture(name);
    assert.ok((await state()).motor.grounded, name);
  }
});
