// Scenes that the tests of the core share.
import { Button, init, Player, World } from "heft-3d";

await init();

export const v = (x, y, z) => ({ x, y, z });
export const at = (x, y, z) => ({ pose: { position: v(x, y, z) } });
export const sum = (items, key) => items.reduce((total, item) => total + item[key], 0);

/** A closed box round the origin. */
export function box(x = 1, y = 1, z = 1) {
  const positions = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((i) => [x * ((i & 1) - 0.5), y * (((i >> 1) & 1) - 0.5), z * ((i >> 2) - 0.5)]);
  const indices = [0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4, 2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5];
  return { positions, indices };
}

/** The volume that triangles enclose, measured without the library. */
export function enclosed({ positions: p, indices }) {
  let total = 0;
  for (let i = 0; i < indices.length; i += 3) {
    const [a, b, c] = [3 * indices[i], 3 * indices[i + 1], 3 * indices[i + 2]];
    total += p[a] * (p[b + 1] * p[c + 2] - p[b + 2] * p[c + 1]) + p[a + 1] * (p[b + 2] * p[c] - p[b] * p[c + 2]) + p[a + 2] * (p[b] * p[c + 1] - p[b + 1] * p[c]);
  }
  return total / 6;
}

/** A floor, a wall whose face is 7.5 m ahead, and a player. */
export function yard(options = {}) {
  const world = new World();
  world.addBox(v(60, 1, 60), at(0, -0.5, 0));
  const wall = world.addBox(v(8, 5, 1), at(0, 2.5, -8));
  return { world, wall, player: new Player({ world, ...options }) };
}

export function play(player, ticks, input = {}) {
  return Array.from({ length: ticks }, () => player.step(input)).flat();
}

export function throwAxe(player) {
  return [...play(player, 30, { held: Button.aim }), ...play(player, 1, { held: Button.aim | Button.fire }), ...play(player, 90)];
}
