// What still stands of a structure: a mesh and a body for each of its sections.
import { Group, type Mesh } from "three";
import type { Changes } from "../index.js";
import type { Placement } from "../physics.js";
import { meshOf, place } from "./geometry.js";
import type { Origin } from "./rubble.js";
import type { SceneWorld } from "./scene-world.js";

export class Standing {
  readonly group = new Group();
  /** By section; 0 where nothing is left. */
  readonly bodies: number[];
  readonly pose: Placement;
  readonly #meshes = new Map<number, Mesh>();
  readonly #world: SceneWorld;
  readonly #origin: Origin;
  readonly #owner: number;

  constructor(world: SceneWorld, origin: Origin, owner: number, pose: Placement, sectionCount: number) {
    this.#world = world;
    this.#origin = origin;
    this.#owner = owner;
    this.pose = pose;
    this.bodies = new Array<number>(sectionCount).fill(0);
    place(this.group, pose);
  }

  /** A section keeps its body, so that a hand on it keeps its hold. Returns the bodies that changed or went. */
  apply(sections: Changes["sections"]): number[] {
    const changed = sections.map(({ index }) => this.bodies[index]).filter((body) => body !== 0);
    for (const section of sections) {
      const { index } = section;
      this.#meshes.get(index)?.removeFromParent().geometry.dispose();
      this.#meshes.delete(index);
      if (section.indices.length > 0) {
        const mesh = meshOf(section, this.#origin.materials, this.#origin.inside);
        this.#meshes.set(index, mesh);
        this.group.add(mesh);
        this.bodies[index] ||= this.#world.addBody([], { ...this.#origin.tags, owner: this.#owner });
        this.#world.setTriangles(this.bodies[index], section, this.pose);
      } else if (this.bodies[index] !== 0) {
        this.#world.removeBody(this.bodies[index]);
        this.bodies[index] = 0;
      }
    }
    return changed;
  }

  dispose(): void {
    this.#meshes.forEach((mesh) => mesh.geometry.dispose());
    this.bodies.filter((body) => body !== 0).forEach((body) => this.#world.removeBody(body));
    this.group.removeFromParent();
  }
}
