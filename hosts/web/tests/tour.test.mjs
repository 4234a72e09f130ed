// Plays the tape of the tour (tests/trust/tape.h), and compares every tick with what C printed.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Animator, Damage, EventData, hashBytes, Player, PlayerInput, Rig, SimpleBody, Tuning, Vec3, World } from "heft-3d";
import "./support.mjs";

const KINDS = ["mesh", "box", "capsule", "meshBody", "move", "flags", "remove", "init", "hurt", "step"];
const PAYLOAD = 32;
const sizeOf = (Struct) => new Struct().save().length;
const hex = (hash) => hash.toString(16).padStart(16, "0");

function* records(tape) {
  const size = PAYLOAD + Math.max(...[SimpleBody, PlayerInput, Damage].map(sizeOf));
  for (let offset = 0; offset < tape.length; ) {
    const start = offset;
    const read = (Struct, from) => new Struct().restore(tape.subarray(start + from, start + from + sizeOf(Struct)));
    offset += size;
    yield {
      id: tape.readBigUInt64LE(start),
      kind: KINDS[tape.readUInt32LE(start + 8)],
      count: tape.readUInt32LE(start + 12),
      number: tape.readFloatLE(start + 16),
      vector: read(Vec3, 20),
      payload: (Struct) => read(Struct, PAYLOAD),
      more: (bytes) => new Uint8Array(tape.subarray(offset, (offset += bytes))),
    };
  }
}

function replay(tape) {
  const [world, meshes, lines] = [new World(), new Map(), []];
  let player, animator;
  const actions = {
    mesh: ({ id, count, more }) => meshes.set(id, world.createMesh({ positions: new Float32Array(more(36 * count).buffer) })),
    box: ({ vector, payload }) => world.addBox(vector, payload(SimpleBody)),
    capsule: ({ vector, payload }) => world.addCapsule(vector.x, vector.y, payload(SimpleBody)),
    meshBody: ({ id, payload }) => world.addMesh(meshes.get(id), payload(SimpleBody)),
    move: ({ id, payload }) => world.move(Number(id), payload(SimpleBody).pose),
    flags: ({ id, payload }) => world.setFlags(Number(id), payload(SimpleBody).flags),
    remove: ({ id }) => world.removeBody(Number(id)),
    init({ id, vector, number, more }) {
      player = new Player({ world, tuning: new Tuning().restore(more(sizeOf(Tuning))), feet: vector, yaw: number, seed: id });
      animator = new Animator();
      animator.init(new Rig(), player.motion());
    },
    hurt({ id, vector, payload }) {
      player.context.self = Number(id);
      player.hurt(payload(Damage), vector);
    },
    step({ id, number, payload }) {
      player.context.self = Number(id);
      const events = [...player.step(payload(PlayerInput), number)];
      animator.step(player.tuning.animator, player.motion(), player.context);
      events.push(...player.context.takeEvents());
      const parts = [player, animator, ...events.map((event) => new EventData(event)), player.view({ blend: 0.4 })];
      const all = parts.reduce((hash, part) => hashBytes(part.save(), hash), 0n);
      lines.push(`tick ${lines.length + 1}: player ${hex(player.hash())}, with its body and output ${hex(all)}`);
    },
  };
  for (const record of records(tape)) {
    actions[record.kind](record);
  }
  world.dispose();
  return lines;
}

test("the tour gives C's hashes of the player, its body, its events and its view", () => {
  const expected = readFileSync("tour.hashes", "utf8").split("\n").filter((line) => line.startsWith("tick"));
  const found = replay(readFileSync("tour.tape"));
  assert.ok(expected.length > 1000);
  assert.equal(found.length, expected.length);
  expected.forEach((line, i) => assert.equal(found[i], line));
});
