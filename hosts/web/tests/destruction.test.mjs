// Destruction, played by a hero with no page.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Button, memorySize } from "heft-3d";
import { RapierPhysics } from "heft-3d/rapier";
import { Destruction, Hero, SceneWorld } from "heft-3d/three";
import * as three from "three";
import { block, floor, near } from "./scenes.mjs";
import { play, throwAxe, v } from "./support.mjs";

const WOOD = { breakable: true, material: "wood" };

async function breakables(...objects) {
  const scene = new three.Scene().add(floor(), ...objects);
  const world = new SceneWorld(scene, { physics: await RapierPhysics.create() });
  const hero = new Hero({ world });
  const destruction = new Destruction(world, { player: hero.player });
  destruction.addAll(scene);
  hero.onStep = (events, dt) => destruction.step(events, dt);
  const reports = [];
  destruction.onBreak = (report) => reports.push(report);
  return { world, hero, destruction, reports };
}

function shoot(hero, lookAt) {
  const aim = { lookMode: "at", lookAt };
  hero.step({ pressed: hero.player.stance === "gun" ? 0 : Button.gun });
  play(hero, 40, aim);
  hero.step({ ...aim, pressed: Button.fire });
}

test("a thrown axe bursts a prop, whose pieces go in time", async () => {
  const crate = block([1.5, 1.5, 0.5], [0.4, 1.5, -5], WOOD);
  const { hero, destruction, world } = await breakables(crate);
  throwAxe(hero);
  assert.equal(crate.parent, null);
  assert.ok(destruction.pieces.length > 5 && destruction.pieces.every((piece) => piece.position.y > 0));
  play(hero, 21 * 60);
  assert.deepEqual([destruction.pieces.length, world.physics.world.bodies.len()], [0, 1]);
});

test("a heavy attack slices a wooden prop in two", async () => {
  const { hero, reports } = await breakables(block([0.8, 1.5, 0.8], [0, 0.75, -1.4], WOOD));
  play(hero, 20, { held: Button.heavy });
  play(hero, 60);
  assert.deepEqual(reports.map(({ pieces }) => pieces.length), [2]);
  near(reports[0].volume, 0.96);
});

test("a prop falls when the one under it bursts, and one that hangs beside it stays", async () => {
  const [low, high, hung] = [block([0.3, 1, 0.3], [0, 0.5, -5], { breakable: true }), block([1, 1, 1], [0, 1.5, -5], WOOD), block([1, 1, 1], [1.02, 1.2, -5], WOOD)];
  const { hero, reports } = await breakables(low, high, hung);
  shoot(hero, v(0, 0.5, -4.85));
  play(hero, 120);
  const { pieces } = reports.find(({ object }) => object === high);
  assert.equal(pieces.length, 1);
  assert.ok(pieces[0].position.y < 1.3);
  assert.ok(hung.parent);
});

async function dropSlab(add) {
  const [pillar, slab] = [block([0.4, 3, 0.4], [0, 1.5, -5], { breakable: true }), block([3, 0.4, 3], [0, 3.2, -5], { breakable: true })];
  const { hero, destruction, world, reports } = await breakables();
  const both = new three.Group().add(pillar, slab);
  world.add(both);
  add(destruction, both);
  hero.player.tuning.set("structure.shot_radius", 0.5); // after they were added
  shoot(hero, v(0, 2.5, -4.8));
  play(hero, 240);
  const [fall, landing] = reports.filter(({ object }) => object === slab);
  near(fall.volume, 3.6);
  assert.equal(fall.pieces.length, 1);
  assert.ok(landing.pieces.length > 1 && fall.pieces[0].parent === null);
  destruction.dispose();
  assert.equal(world.physics.world.bodies.len(), 1);
}

test("a shot-through pillar drops the slab that it carried, which cracks as it lands", () => dropSlab((destruction, both) => destruction.addAll(both)));

test("so it does in whichever order they were added", async () => {
  await dropSlab((destruction, { children }) => children.forEach((child) => destruction.add(child)));
  await dropSlab((destruction, { children }) => [...children].reverse().forEach((child) => destruction.add(child)));
});

test("a large piece breaks again when it is shot", async () => {
  const { hero, destruction, reports } = await breakables(block([1.5, 1.5, 1.5], [0, 0.75, -6], { breakable: true }));
  hero.player.tuning.set("fracture.pieces", 2);
  shoot(hero, v(0, 0.75, -5.25));
  play(hero, 120);
  shoot(hero, destruction.pieces[0].position.clone());
  assert.equal(reports.length, 2);
  assert.ok(reports[0].pieces.some((piece) => piece.parent === null) && reports[1].pieces.length > 1);
});

test("removing a holed wall leaves no body, piece or memory behind", async () => {
  const { hero, destruction, world, reports } = await breakables();
  hero.player.tuning.set("structure.shot_radius", 0.4).set("gun.magazine", 0);
  const sizes = Array.from({ length: 20 }, () => {
    const wall = block([6, 3, 0.3], [0, 1.5, -5]);
    destruction.add(wall);
    shoot(hero, v(0, 1.5, -5));
    destruction.remove(wall);
    return memorySize();
  });
  assert.equal(reports.length, 20);
  assert.deepEqual([destruction.pieces.length, world.physics.world.bodies.len(), sizes[19]], [0, 1, sizes[4]]);
});
