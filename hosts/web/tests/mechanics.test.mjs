import assert from "node:assert/strict";
import { test } from "node:test";
import * as heft from "heft-3d";
import { at, play, throwAxe, v, yard } from "./support.mjs";

const { Activity, BodyFlag, Button, Context, CustomWorld, Player, Tuning, World } = heft;
const types = (events) => events.map((event) => event.type);
const near = (found, expected, slack = 0.02) => assert.ok(Math.abs(found - expected) < slack, `${found} is not ${expected}`);

test("the axe sticks in the wall and comes back", () => {
  const { player, wall } = yard();
  assert.equal(throwAxe(player).find((event) => event.type === "stick").body, wall);
  assert.equal(player.axe.state, "stuck");
  near(player.axe.edge.z, -7.5, 0.15);
  assert.ok(types([...player.step({ pressed: Button.fire }), ...play(player, 120)]).includes("catch"));
  assert.equal(player.axe.state, "held");
});

test("a restored player goes on as the saved one did", () => {
  const { player, world } = yard();
  play(player, 20, { move: { y: 1 } });
  const other = new Player({ world }).restore(player.save());
  assert.deepEqual(throwAxe(other), throwAxe(player));
  assert.deepEqual(other.save(), player.save());
  assert.throws(() => other.restore(new Uint8Array(8)), { code: "state" });
});

test("tuning by name changes the next step", () => {
  const { player } = yard({ yaw: Math.PI });
  player.tuning.set("motor.run_speed", 3).set("camera.field_of_view", 90).set("gun.mode", "burst");
  play(player, 60, { move: { y: 1 } });
  near(player.motor.velocity.z, 3);
  near(player.tuning.camera.fieldOfView, Math.PI / 2);
  near(player.tuning.get("camera.field_of_view"), 90);
  assert.equal(player.tuning.gun.mode, "burst");
  for (const { name, minimum, maximum } of Tuning.fields) {
    const value = player.tuning.get(name);
    assert.ok(value >= minimum - 1e-4 && value <= maximum + 1e-4, name);
  }
});

test("an ability of one's own keeps to its rule", () => {
  const { player } = yard();
  const slam = player.tuning.addAbility({ button: Button.own, duration: 5, launchUp: -18, rule: { needs: Activity.jump, endedBy: Activity.ground } });
  play(player, 5);
  player.step({ pressed: Button.own });
  assert.equal(player.activities() & slam, 0n);
  player.step({ pressed: Button.jump });
  play(player, 15);
  player.step({ pressed: Button.own });
  assert.equal(player.activities() & slam, slam);
  assert.ok(play(player, 20).find((event) => event.type === "land").speed > 18);
});

test("single mechanics work without a player", () => {
  const { world, wall } = yard();
  const context = new Context({ world });
  const [motor, axe, gun] = [new heft.Motor(), new heft.Axe(), new heft.Gun()];
  motor.init({}, 0);
  axe.init();
  gun.init(1);
  for (let tick = 0; tick < 120; tick++) {
    motor.step({ runSpeed: 2 }, { move: v(1, 0, 0) }, context);
    axe.step(new heft.AxeDef({ speed: 30 }), { target: v(0, 2, -7.5), aiming: true, startThrow: tick === 0 }, context);
  }
  near(motor.velocity.x, 2);
  assert.equal(axe.body, wall);
  assert.ok(types(context.takeEvents()).includes("throw"));
  gun.step({}, { eye: v(0, 1, 0), out: true, trigger: true }, context);
  assert.deepEqual(types(context.takeEvents()), ["shot", "hit"]);
  const vitals = new heft.Vitals();
  vitals.init({ health: 10 });
  assert.equal(vitals.hurt({ health: 10 }, { health: 11 }), "killed");
});

test("every shape answers queries, and bodies move, hide and go", () => {
  const world = new World();
  const context = new Context({ world });
  const hit = new heft.Hit();
  const top = (x, query = {}) => (heft.raycast(context, v(x, 10, 0), v(0, -20, 0), query, hit) ? hit.point.y : null);
  const ball = world.addSphere(2, { flags: BodyFlag.soft });
  world.addBody([{ kind: "mesh", mesh: world.createHull([-1, 3, -1, 1, 3, -1, 0, 3, 1, 0, 0, 0]) }], at(10, 0, 0));
  world.addBody([{ kind: "mesh", mesh: world.createHeightField([4, 4, 4, 4], 2, 2) }], at(20, 0, 0));
  [[0, 2], [10, 3], [20, 4]].forEach(([x, y]) => near(top(x), y));
  assert.equal(top(0, { skipFlags: BodyFlag.soft }), null);
  near(heft.overlap(context, heft.sphere(v(0, 2.25, 0), 0.5))[0].depth, 0.25);
  world.move(ball, { position: v(0, 1, 0) });
  near(top(0), 3);
  world.setHidden(ball, true);
  assert.equal(top(0), null);
  world.removeBody(ball);
  assert.throws(() => world.move(ball, {}), { code: "index" });
});

function forwarding(world) {
  const context = new Context({ world });
  const cast = (ask) => (shape, motion, query) => {
    const hit = new heft.Hit();
    return ask(context, shape, motion, query, hit) ? hit.snapshot() : null;
  };
  return { ray: cast(heft.raycast), sweep: cast(heft.sweep), contacts: (capsule, query) => heft.overlap(context, capsule, query) };
}

test("a world of callbacks plays as the world that they ask", () => {
  const { world, player } = yard();
  const other = new Player({ world: new CustomWorld(forwarding(world)) });
  assert.deepEqual(types(throwAxe(other)), types(throwAxe(player)));
  [player, other].forEach((each) => play(each, 180, { move: { y: 1 } }));
  near(other.motor.feet.z, player.motor.feet.z, 1e-3);
  assert.ok(other.motor.feet.z < -7);
});

test("a callback's error comes out of the step, which changes nothing", () => {
  const callbacks = forwarding(yard().world);
  const player = new Player({ world: new CustomWorld(callbacks) });
  const [before, { contacts, sweep }] = [player.save(), callbacks];
  callbacks.contacts = callbacks.sweep = () => assert.fail("from the engine");
  assert.throws(() => player.step(), /from the engine/);
  assert.deepEqual(player.save(), before);
  Object.assign(callbacks, { contacts, sweep });
  play(player, 5);
  assert.ok(player.motor.grounded);
});

test("mistakes get errors that name them", () => {
  const { player, world } = yard();
  const before = player.save();
  assert.throws(() => player.step({ move: { x: NaN } }), { name: "HeftError", code: "not_finite", message: /finite|NaN/ });
  assert.throws(() => player.step({}, 16), { code: "dt" });
  assert.throws(() => player.step({ mvoe: { y: 1 } }), /unknown key "mvoe"/);
  assert.throws(() => player.step({ move: [0, 1] }), /expected a Vec2/);
  assert.throws(() => player.step({ held: "jump" }), /held must be a whole number/);
  assert.throws(() => player.step({ lookMode: "towards" }), /"towards" is no LookMode: use by, to, at/);
  assert.throws(() => player.tuning.set("motor.runspeed", 1), /no tuning field is named "motor.runspeed"/);
  assert.throws(() => player.tuning.set("motor.run_speed", -1), { code: "range", message: /motor.run_speed = -1/ });
  assert.throws(() => new World().addMesh(world.createMesh({ positions: [0, 0, 0, 1, 0, 0, 0, 1, 0] })), /only the world that made it/);
  player.tuning.motor.runSpeed = -1;
  assert.throws(() => player.step(), { code: "def", message: /^motor.run_speed: / });
  world.dispose();
  world.dispose();
  assert.throws(() => player.step(), { code: "disposed", message: /World has been disposed/ });
  assert.deepEqual(player.save(), before);
});

test("an argument of the wrong class is refused by name", () => {
  assert.throws(() => new heft.Player({ world: {} }).step(), /world must be a World/);
  assert.throws(() => new heft.Player({ tuning: "action" }), /tuning must be a Tuning/);
  assert.throws(() => new heft.CustomWorld({ ray: () => null }), /needs the functions sweep, contacts/);
  assert.throws(() => new heft.Structure({ positions: [] }), /made from a Solid/);
  assert.throws(() => new heft.Player().restore(new ArrayBuffer(8)), /takes the Uint8Array/);
});

test("a live member is written as JSON", () => {
  assert.equal(JSON.stringify(new heft.Player({ feet: { x: 1, y: 2, z: 3 } }).motor.feet), '{"x":1,"y":2,"z":3}');
});
