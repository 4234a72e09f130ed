import assert from "node:assert/strict";
import { test } from "node:test";
import { blowOf, carry, carrySkin, CUT_MATERIAL, passWeapons, rigidPiece, roughen, Solid, Structure } from "heft-3d";
import { box, enclosed, play, sum, throwAxe, v, yard } from "./support.mjs";

const near = (found, expected, slack = 1e-3) => assert.ok(Math.abs(found - expected) < slack, `${found} is not ${expected}`);

test("pieces are closed, add up, and keep materials and colours", () => {
  const mesh = { ...box(1, 2, 3), materials: new Array(12).fill(7), colors: new Array(32).fill(0.5) };
  const solid = new Solid(mesh, { pieces: 12, pattern: "uniform" });
  const pieces = solid.fracture({ seed: 3 });
  solid.dispose();
  assert.equal(pieces.length, 12);
  near(sum(pieces, "volume"), 6);
  pieces.forEach((piece) => near(enclosed(piece), piece.volume));
  assert.deepEqual(new Set(pieces.flatMap((piece) => [...piece.materials])), new Set([7, CUT_MATERIAL]));
  assert.deepEqual(new Set(pieces.flatMap((piece) => [...piece.colors])), new Set([0.5, 1]));
  near(sum(new Solid(pieces[0]).fracture(), "volume"), pieces[0].volume);
  assert.ok(roughen(pieces[0], { roughDepth: 0.03 }).indices.length > 2 * pieces[0].indices.length);
  assert.throws(() => solid.fracture(), { code: "disposed" });
});

test("sites of one's own say where the cuts go", () => {
  const pieces = new Solid(box()).fracture({ sites: [-0.5, 0, 0, 0, 0, 0] });
  assert.deepEqual(pieces.map((piece) => piece.volume.toFixed(3)), ["0.250", "0.750"]);
});

test("a slice carries any data of the vertices", () => {
  const mesh = box();
  const heights = mesh.positions.filter((_, i) => i % 3 === 1);
  const [lower, upper] = new Solid(mesh).slice(v(0, 1, 0), { point: v(0, 0.25, 0) });
  near(lower.volume, 0.75);
  carry(upper, heights, 1).forEach((height, i) => near(height, upper.positions[3 * i + 1]));
  const skin = carrySkin(upper, heights.flatMap((y) => [y > 0 ? 5 : 2, 0, 0, 0]), heights.flatMap(() => [1, 0, 0, 0]));
  const onCut = upper.positions.findIndex((y, i) => i % 3 === 1 && y < 0.3);
  assert.deepEqual([skin.joints[(4 * (onCut - 1)) / 3], skin.weights[(4 * (onCut - 1)) / 3]], [5, 0.75]);
});

test("a stuck axe passes to the piece that holds it", () => {
  const { player, world, wall } = yard();
  const hit = throwAxe(player).find((event) => event.type === "hit");
  const breakage = { body: wall, pose: { position: v(0, 2.5, -8) } };
  const pieces = new Solid(box(8, 5, 1)).fracture(blowOf(breakage, hit));
  world.removeBody(wall);
  const bodies = pieces.map((piece) => {
    const { hulls, pose } = rigidPiece(piece, breakage);
    return world.addMesh(world.createHull(hulls[0]), { pose });
  });
  passWeapons(breakage, pieces, bodies, player, player.context);
  play(player, 10);
  const { low, high } = pieces[bodies.indexOf(player.axe.body)];
  assert.ok(low.x <= player.axe.edge.x && player.axe.edge.x <= high.x);
  assert.equal(player.axe.state, "stuck");
});

test("a wall is holed, saved and cut down", () => {
  const wall = new Structure(new Solid(box(4, 3, 0.3)));
  const sections = new Map(wall.show().sections.map((section) => [section.index, section]));
  const hole = wall.hit({ point: v(0, 0, 0.15), radius: 0.4, seed: 1 });
  hole.sections.forEach((section) => sections.set(section.index, section));
  assert.ok(hole.freedVolume > Math.PI * 0.3 ** 2 * 0.3 && hole.freedVolume < 0.4);
  near([...sections.values()].reduce((total, section) => total + enclosed(section), 0), 3.6 - hole.freedVolume - hole.collapsedVolume);
  const copy = new Structure(wall.save());
  const cut = (structure) => [-1.6, -0.8, 0, 0.8, 1.6].map((x) => structure.hit({ point: v(x, -0.9, 0), radius: 0.55 }));
  assert.ok(sum(cut(wall), "collapsedVolume") > 1);
  cut(copy);
  assert.deepEqual(copy.save(), wall.save());
  assert.throws(() => new Structure(wall.save().subarray(0, 100)), { code: "state" });
});

test("a column gives way under more than stone can bear", () => {
  const fallenUnder = (mass) => {
    const column = new Structure(new Solid(box(1, 4, 1)));
    column.setLoads([{ low: v(-1, 1.9, -1), high: v(1, 3, 1), mass }]);
    return sum(Array.from({ length: 30 }, () => column.step(1 / 60) ?? []).flat(), "freedVolume");
  };
  assert.equal(fallenUnder(5e4), 0);
  assert.ok(fallenUnder(3e5) > 0.5);
});

test("a bad mesh gets an error that names the fault", () => {
  assert.throws(() => new Solid({ positions: [] }), { name: "HeftError" });
  assert.throws(() => new Solid({ ...box(), indices: [0, 1, 99] }), { code: "index" });
  assert.throws(() => new Solid({ ...box(), uvs: [0, 0] }), /uvs must have a length of 16/);
  assert.throws(() => new Solid({ positions: [v(0, 0, 0), v(1, 0, 0), v(0, 1, 0)] }), /flat array of numbers/);
  assert.throws(() => new Solid(box(NaN)), { code: "not_finite" });
});
