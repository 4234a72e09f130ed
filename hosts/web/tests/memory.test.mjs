import assert from "node:assert/strict";
import { test } from "node:test";
import { getHeapSpaceStatistics } from "node:v8";
import { Button, memorySize, Solid, Structure } from "heft-3d";
import { box, v, yard } from "./support.mjs";

test("10,000 breaks and disposals leave the memory flat", (t) => {
  const breakOne = (seed) => {
    const solid = new Solid(box(), { pieces: 8 });
    solid.fracture({ seed });
    if (seed % 100 === 0) {
      const structure = new Structure(solid);
      structure.hit({ radius: 0.3, seed });
      structure.dispose();
      assert.throws(() => new Solid({ positions: new Float32Array(90000).fill(NaN) }));
    }
    solid.dispose();
  };
  for (let seed = 0; seed < 1000; seed++) breakOne(seed);
  const settled = memorySize();
  for (let seed = 1000; seed < 11000; seed++) breakOne(seed);
  t.diagnostic(`${settled} bytes before, ${memorySize()} after`);
  assert.equal(memorySize(), settled);
});

test("a step makes no garbage worth a collection", (t) => {
  const { player } = yard({ feet: v(0, 0, 10) });
  const input = { move: { x: 0, y: 1 }, look: { yaw: 0.05 }, held: Button.sprint };
  const young = () => getHeapSpaceStatistics().find((space) => space.space_name === "new_space").space_used_size;
  const batch = () => {
    const before = young();
    for (let i = 0; i < 500; i++) player.step(input);
    return (young() - before) / 500;
  };
  // A batch with a collection in it comes out negative.
  const bytes = Array.from({ length: 60 }, batch).slice(30).filter((each) => each >= 0).sort((a, b) => a - b);
  t.diagnostic(`${bytes[bytes.length >> 1].toFixed(0)} bytes a step`);
  assert.ok(bytes.length > 20 && bytes[bytes.length >> 1] < 200);
});
