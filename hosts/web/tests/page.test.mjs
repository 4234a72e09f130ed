// The README's three.js program, installed from the .tgz and run with its import map.
import assert from "node:assert/strict";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { openPage, serve } from "./browser.mjs";
import { blocks, newProject } from "./readme.mjs";

test("the README's three.js program holes its wall in Chromium", async () => {
  const folder = newProject();
  const program = blocks(folder, "js")[1];
  assert.ok(program.split("\n").length < 40);
  for (const peer of ["three/build", "@dimforge/rapier3d-compat"]) {
    cpSync(join("node_modules", peer), join(folder, "node_modules", peer), { recursive: true });
  }
  const script = `<script type="module">import { Button } from "heft-3d";\n${program}\nObject.assign(window, { Button, hero, destruction });</script>`;
  writeFileSync(join(folder, "index.html"), `<!doctype html><link rel="icon" href="data:,">${blocks(folder, "html")[0]}${script}`);
  const { page, faults } = await openPage(await serve(folder), { viewport: { width: 480, height: 270 } });
  await Promise.race([page.waitForFunction(() => window.hero?.player.tick > 0), page.waitForEvent("pageerror").then(assert.ifError)]);
  await page.mouse.click(240, 135);
  await page.waitForFunction(() => document.pointerLockElement);
  await page.mouse.down({ button: "right" });
  await page.waitForFunction(() => window.hero.player.aiming);
  await page.evaluate(() => window.hero.step({ held: window.Button.aim, lookMode: "at", lookAt: { y: 1.2, z: -8 } }));
  await page.mouse.down();
  await page.waitForFunction(() => window.destruction.pieces.length > 0);
  await page.screenshot({ path: "screenshots/readme.png" });
  assert.deepEqual(faults, []);
  await page.close();
});

test("the core runs in a page's worker", async () => {
  const folder = newProject();
  const program = blocks(folder, "js")[0].replace('"heft-3d"', '"./node_modules/heft-3d/dist/index.js"');
  writeFileSync(join(folder, "worker.js"), `${program}\npostMessage(player.axe.throws);`);
  writeFileSync(join(folder, "index.html"), "<!doctype html>");
  const { page } = await openPage(await serve(folder));
  const inWorker = () => new Promise((onmessage, onerror) => Object.assign(new Worker("worker.js", { type: "module" }), { onmessage, onerror })).then(({ data }) => data);
  assert.equal(await page.evaluate(inWorker), 1);
});
