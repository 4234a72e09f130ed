// A whole player against Rapier's character controller alone, running the same ring over rolling
// ground of 20,000 triangles with 200 boxes on it.
import * as rapier from "@dimforge/rapier3d-compat";
import { Player, Random, randomSeed, World } from "heft-3d";
import { PlaneGeometry } from "three";
import { best } from "./timing.mjs";

const TICKS = 600;
const DT = 1 / 60;
const TURN = 0.008; // rad a tick
const START = { x: 10, y: 0.6, z: 0 };

function scene() {
  const ground = new PlaneGeometry(100, 100, 100, 100).rotateX(-Math.PI / 2);
  const positions = ground.attributes.position.array;
  for (let i = 0; i < positions.length; i += 3) {
    positions[i + 1] = 0.5 * Math.sin(0.3 * positions[i]) * Math.cos(0.25 * positions[i + 2]);
  }
  const random = new Random(randomSeed(1));
  const boxes = Array.from({ length: 200 }, () => ({ x: random.range(-45, 45), y: 0, z: random.range(-45, 45) }));
  return { positions, indices: Uint32Array.from(ground.index.array), boxes };
}

function timeHeft({ positions, indices, boxes }) {
  const world = new World();
  world.addMesh({ positions, indices });
  boxes.forEach((position) => world.addBox({ x: 1, y: 1, z: 1 }, { pose: { position } }));
  const player = new Player({ world });
  const input = { move: { x: 0, y: 1 }, look: { yaw: TURN } };
  const ms = best(() => {
    player.reset(START);
    for (let tick = 0; tick < TICKS; tick++) player.step(input, DT);
  });
  return { ms, speed: player.tuning.motor.runSpeed, end: player.motor.feet };
}

function timeRapier({ positions, indices, boxes }, speed) {
  const world = new rapier.World({ x: 0, y: -9.81, z: 0 });
  world.createCollider(rapier.ColliderDesc.trimesh(positions, indices));
  boxes.forEach(({ x, y, z }) => world.createCollider(rapier.ColliderDesc.cuboid(0.5, 0.5, 0.5).setTranslation(x, y, z)));
  const capsule = world.createCollider(rapier.ColliderDesc.capsule(0.55, 0.35));
  const controller = world.createCharacterController(0.01);
  controller.enableAutostep(0.35, 0.2, false);
  controller.enableSnapToGround(0.3);
  world.step();
  const ms = best(() => {
    const at = { ...START, y: START.y + 0.9 };
    for (let tick = 0, fall = 0; tick < TICKS; tick++) {
      fall = (controller.computedGrounded() ? 0 : fall) + 9.81 * DT;
      capsule.setTranslation(at);
      controller.computeColliderMovement(capsule, { x: -speed * DT * Math.sin(TURN * tick), y: -fall * DT, z: -speed * DT * Math.cos(TURN * tick) });
      const { x, y, z } = controller.computedMovement();
      Object.assign(at, { x: at.x + x, y: at.y + y, z: at.z + z });
    }
  });
  return { ms, end: capsule.translation() };
}

/** Returns the share of Rapier's time that it takes. */
export async function benchStep() {
  await rapier.init();
  const heft = timeHeft(scene());
  const peer = timeRapier(scene(), heft.speed);
  for (const [name, { ms, end }] of Object.entries({ "a whole player": heft, "Rapier's controller": peer })) {
    console.log(`${name}: ${((1000 * ms) / TICKS).toFixed(1)} us a tick, ending at ${end.x.toFixed(1)}, ${end.z.toFixed(1)}`);
  }
  console.log(`${(heft.ms / peer.ms).toFixed(2)} of Rapier's time`);
  return heft.ms / peer.ms;
}
