// heft-3d/three and heft-3d/rapier, with no page.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { BodyFlag, Button, Context, Hit, poseGrip, raycast } from "heft-3d";
import { createPieceBody, RapierPhysics } from "heft-3d/rapier";
import { breakMesh, Figure, Hero, SceneWorld, sliceMesh } from "heft-3d/three";
import * as three from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { block, floor, near } from "./scenes.mjs";
import { play, v } from "./support.mjs";

const volumeOf = (meshes, density) => meshes.reduce((total, mesh) => total + mesh.userData.body.mass / density, 0);

function cast(world, from, motion = v(0, -30, 0)) {
  const hit = new Hit();
  return raycast(new Context({ world }), from, motion, {}, hit) ? hit : undefined;
}

/** Node cannot decode images, so it goes without textures. */
async function loadModel(path) {
  const loader = new GLTFLoader().register(() => ({ name: "no_textures", loadTexture: async () => new three.Texture() }));
  return (await loader.parseAsync(new Uint8Array(readFileSync(path)).buffer, "")).scene;
}

test("the world agrees with three.js's own rays, under any transforms", () => {
  const sheared = new three.Group().add(block([2, 2, 2], [0, 0, 0]).rotateZ(0.5));
  sheared.scale.set(2, 0.5, 1);
  // three.js's test of the bounding sphere takes no account of shear.
  sheared.children[0].geometry.boundingSphere = new three.Sphere(undefined, 10);
  const mirrored = block([2, 2, 2], [6, 0, 0]).rotateX(0.3);
  mirrored.scale.set(-1, 2, 1);
  const many = new three.InstancedMesh(new three.SphereGeometry(1), undefined, 3);
  [0, 1, 2].forEach((i) => many.setMatrixAt(i, new three.Matrix4().makeScale(1, 1 + i, 1).setPosition(-5 - 3 * i, 0, 0)));
  const scene = new three.Scene().add(sheared, mirrored, many);
  const world = new SceneWorld(scene);
  const compare = () => {
    scene.updateMatrixWorld(true);
    let hits = 0;
    for (let x = -13.03; x < 9; x += 0.25) {
      const [seen] = new three.Raycaster(new three.Vector3(x, 10, 0.1), new three.Vector3(0, -1, 0)).intersectObject(scene);
      const hit = cast(world, v(x, 10, 0.1));
      assert.equal(hit && world.objectOf(hit.body).id, seen?.object.id);
      hits += seen ? (near(hit.point.y, seen.point.y, 1e-3), 1) : 0;
    }
    assert.ok(hits > 25);
  };
  compare();
  sheared.children[0].rotateZ(0.4);
  mirrored.scale.x = 1.5;
  many.count = 2;
  many.setMatrixAt(0, new three.Matrix4().makeTranslation(-4, 2, 0));
  many.computeBoundingSphere();
  world.update();
  compare();
  mirrored.removeFromParent();
  world.update();
  assert.equal(cast(world, v(6, 10, 0)), undefined);
});

test("userData sets a body's flags, for all under it", () => {
  const group = Object.assign(new three.Group(), { userData: { material: "wood", climbable: false } });
  const world = new SceneWorld(group.add(block([1, 1, 1], [0, 0, 0]), block([1, 1, 1], [3, 0, 0], { solid: false })));
  assert.equal(cast(world, v(0, 5, 0)).flags, BodyFlag.soft | BodyFlag.unclimbable);
  assert.equal(cast(world, v(3, 5, 0)), undefined);
});

test("a moving mesh carries the hero, and the camera follows", () => {
  const [lift, camera] = [floor(), new three.PerspectiveCamera()];
  const hero = new Hero({ world: new SceneWorld(lift), camera });
  play(hero, 5);
  for (let tick = 0; tick < 120; tick++) {
    lift.position.x += 0.02;
    hero.update(1 / 60);
  }
  near(hero.player.motor.feet.x, 2.4, 0.05);
  near(hero.body.position.x, 2.4, 0.07);
  assert.ok(Math.abs(camera.position.x - 2.4) < 1 && camera.position.z > 1 && camera.position.y > 1);
});

function checkBody(model) {
  const gun = new three.Group();
  const hero = new Hero({ world: new SceneWorld(floor()), model, gear: { gun }, feet: v(5, 0, 5) });
  play(hero, 40, { held: Button.aim });
  hero.draw();
  hero.group.updateMatrixWorld(true);
  const { retargeter, pose } = hero.figure;
  const bounds = new three.Box3();
  model.traverseVisible((part) => part.isSkinnedMesh && bounds.expandByObject(part, true));
  near(bounds.min.y, 0, 0.08);
  near(bounds.max.y, 1.85, 0.35);
  const bones = model.getObjectsByProperty("isBone", true);
  const RIGHT_HAND = 12;
  const wrist = bones[retargeter.bones[RIGHT_HAND]].getWorldPosition(new three.Vector3());
  assert.ok(wrist.distanceTo(poseGrip(retargeter.rig, pose, "right").position) < 0.2);
  assert.ok(wrist.distanceTo(hero.player.axe.pose.position) < 0.25);
  const sizeOf = (bone) => bone.getWorldScale(new three.Vector3()).length() / bones[retargeter.bones[RIGHT_HAND]].getWorldScale(new three.Vector3()).length();
  assert.deepEqual(bones.map((bone) => sizeOf(bone) < 0.01), bones.map((_, i) => retargeter.held[i] === 1));

  // In first person the hand is on the gun, and the head is out of the way.
  hero.step({ pressed: Button.gun });
  play(hero, 60);
  hero.draw();
  hero.group.updateMatrixWorld(true);
  assert.ok(model.visible && bones[retargeter.bones[RIGHT_HAND]].getWorldPosition(wrist).distanceTo(gun.position) < 0.2);
  const HEAD = 4;
  assert.ok(sizeOf(bones[retargeter.bones[HEAD]]) < 0.01);
}

test("a model in any unit and facing is posed, with the axe in its hand", async () => {
  const model = await loadModel("public/models/hero.glb");
  model.rotateY(2).scale.setScalar(100);
  checkBody(model);
  assert.throws(() => new Figure(floor()), /no skeleton/);
});

test("so are other people's rigs", { skip: !process.env.HEFT_CORPUS }, async () => {
  const folder = join(process.env.HEFT_CORPUS, "rigs");
  for (const name of readdirSync(folder).filter((file) => file.endsWith(".glb"))) {
    checkBody(await loadModel(join(folder, name)));
  }
});

test("pieces fill the object's place, keep its materials, and come to rest", async () => {
  const materials = [0, 1, 2, 3, 4, 5].map(() => new three.MeshBasicMaterial());
  const [crate, inside] = [Object.assign(block([1, 1, 1], [3, 2, 0]), { material: materials }), new three.MeshBasicMaterial()];
  crate.rotateY(Math.PI / 2).scale.set(-2, 1, 1);
  const pieces = breakMesh(crate, { point: v(3, 2, 0), pieces: 10, density: 100, inside });
  near(volumeOf(pieces, 100), 2);
  assert.deepEqual(new Set(pieces.flatMap((piece) => piece.material)), new Set([...materials, inside]));
  const bounds = new three.Box3().setFromObject(new three.Group().add(...pieces), true);
  [...bounds.min, ...bounds.max].forEach((side, i) => near(side, [2.5, 1.5, -1, 3.5, 2.5, 1][i]));
  const halves = sliceMesh(crate, v(0, 0, 1), { point: v(3, 2, 0.5), density: 1 });
  assert.deepEqual(halves.map((half) => volumeOf([half], 1).toFixed(2)), ["1.50", "0.50"]);

  const physics = await RapierPhysics.create();
  new SceneWorld(floor(), { physics });
  const bodies = pieces.map((piece) => createPieceBody(physics.world, piece.userData.body));
  for (let tick = 0; tick < 300; tick++) physics.step(1 / 60);
  bodies.forEach((body, i) => {
    near(body.mass(), pieces[i].userData.body.mass);
    near(body.translation().y, 0.5, 0.5);
  });
});

test("mistakes get errors that name them", () => {
  const gltf = { scene: floor() };
  for (const use of [() => new SceneWorld(gltf), () => new Hero({ model: gltf }), () => new Hero({ gear: { axe: gltf } }), () => breakMesh(gltf)]) {
    assert.throws(use, /must be an Object3D/);
  }
  assert.throws(() => new Hero({ modle: gltf.scene }), /"modle": use .*model/);
  assert.throws(() => new Hero({ rate: 0 }), /rate must be at least 4/);
  assert.throws(() => new SceneWorld(new three.BatchedMesh(1, 24, 36)), /BatchedMesh/);
  const [world, spoilt] = [new SceneWorld(), Object.assign(floor(), { name: "cellar" })];
  spoilt.geometry.attributes.position.setX(0, NaN);
  assert.throws(() => world.add(new three.Group().add(floor(), spoilt)), { name: "HeftError", message: /"cellar": a number is NaN/ });
  assert.equal(cast(world, v(0, 5, 0)), undefined);
});
