// One object that can be broken: its solid or its structure, and what it is made of.
import { Box3, Vector3, type Material, type Object3D } from "three";
import { BodyFlag, Context, FractureDef, Hit, LARGEST_PROP, queryMake, raycast, Solid, Structure, StructureDef, substanceApply } from "../index.js";
import type { Anchors, Changes, Init, Substance, Tuning } from "../index.js";
import type { Placement } from "../physics.js";
import { insideOf } from "./break.js";
import { checkOptions } from "./checks.js";
import { gather, placementOf } from "./geometry.js";
import type { Origin } from "./rubble.js";
import type { SceneWorld } from "./scene-world.js";
import { Standing } from "./standing.js";
import { substanceOf, surfaceOf, tagsOf } from "./surface.js";

export interface BreakableOptions {
  /** Sets the density, the pattern and the strength. Its Surface's `material` when left out. */
  substance?: Substance;
  /** The material of cut faces. */
  inside?: Material;
  /** Whether it is damaged locally. When left out, whatever is longer than LARGEST_PROP is. */
  structure?: boolean;
  /** Any fields to have in place of the tuning's and the substance's. */
  fracture?: Init<FractureDef>;
}

const TOUCH = 0.05; // m within which one object may stand on another
const FOOTPRINT = [0.25, 0.5, 0.75]; // where a prop feels for the ground, across its bounds

export class Breakable implements Origin {
  readonly object: Object3D;
  readonly options: BreakableOptions;
  readonly substance: Substance;
  readonly materials: Material[];
  readonly inside: Material;
  readonly tags: Origin["tags"];
  /** A body with no shape, which owns all of the object's. */
  readonly owner: number;
  readonly structure: Structure | undefined;
  /** Of a prop, until it bursts. */
  solid: Solid | undefined;
  /** From a structure's first change, when it takes the place of the object. */
  standing: Standing | undefined;
  #intact: Changes["sections"] = [];
  #bounds = new Box3();
  readonly #stood: boolean;
  readonly #world: SceneWorld;
  readonly #tuning: Tuning;

  constructor(object: Object3D, world: SceneWorld, tuning: Tuning, options: BreakableOptions) {
    checkOptions(options, ["substance", "inside", "structure", "fracture"]);
    const { mesh, materials } = gather(object);
    const surface = surfaceOf(object);
    this.object = object;
    this.options = options;
    this.substance = options.substance ?? substanceOf(surface);
    this.materials = materials;
    this.inside = options.inside ?? (this.substance === "glass" ? materials[0] : insideOf(this.substance));
    this.tags = tagsOf({ ...surface, material: this.substance });
    this.tags.flags |= BodyFlag.breakable;
    this.#world = world;
    this.#tuning = tuning;

    const defs = this.defs();
    this.solid = new Solid(mesh, defs.fracture);
    this.owner = world.addBody([]);
    try {
      world.add(object, { flags: this.tags.flags, owner: this.owner });
      const length = Math.max(...new Box3().setFromArray(mesh.positions).getSize(new Vector3()));
      if (options.structure ?? length > LARGEST_PROP) {
        this.structure = new Structure(this.solid, defs.structure, this.anchors());
        this.#intact = this.structure.show().sections;
        this.solid.dispose();
        this.solid = undefined;
      }
    } catch (error) {
      this.dispose();
      throw error;
    }
    this.#stood = this.#stands();
  }

  get pose(): Placement {
    return this.standing?.pose ?? placementOf(this.object);
  }

  /** Where it is, or last was whole, and a little more. */
  get bounds(): Box3 {
    return this.standing ? this.#bounds : this.#bounds.setFromObject(this.object).expandByScalar(TOUCH);
  }

  /** From the tuning as it is now. */
  defs(): { fracture: FractureDef; structure: StructureDef } {
    const [fracture, structure] = [new FractureDef(this.#tuning.fracture), new StructureDef(this.#tuning.structure)];
    substanceApply(this.substance, fracture, structure);
    return { fracture: fracture.assign(this.options.fracture ?? {}), structure };
  }

  anchors(): Anchors {
    return { world: this.#world, self: this.owner, pose: this.pose };
  }

  /** A prop that never stood on anything, as one that hangs on a wall, has lost nothing. */
  hasLostFooting(): boolean {
    return this.#stood && !this.#stands();
  }

  /** Takes the object out of the scene and the world. Returns the bodies that it had. */
  takeAway(): number[] {
    const bodies = this.#world.bodiesOf(this.object);
    this.#world.remove(this.object);
    this.object.removeFromParent();
    return bodies;
  }

  /** Puts a structure's changed sections under `parent`. Returns the bodies that changed or went. */
  reshape(sections: Changes["sections"], parent: Object3D): number[] {
    if (this.standing) {
      return this.standing.apply(sections);
    }
    this.#bounds = this.bounds.clone();
    this.standing = new Standing(this.#world, this, this.owner, this.pose, this.structure?.info().sectionCount ?? 0);
    parent.add(this.standing.group);
    const changed = new Set(sections.map(({ index }) => index));
    this.standing.apply([...this.#intact.splice(0).filter(({ index }) => !changed.has(index)), ...sections]);
    return this.takeAway();
  }

  forget(fallen: number): void {
    if (fallen !== 0) {
      this.structure?.forget(fallen);
    }
  }

  dispose(): void {
    [this.solid, this.structure, this.standing].forEach((part) => part?.dispose());
    this.#world.remove(this.object);
    this.#world.removeBody(this.owner);
  }

  #stands(): boolean {
    const { min, max } = this.bounds;
    const context = new Context({ world: this.#world, self: this.owner });
    const [query, hit] = [queryMake(context, "move", BodyFlag.debris | BodyFlag.character), new Hit()];
    const isHeldAt = (across: number, along: number) => {
      const from = { x: min.x + across * (max.x - min.x), y: min.y + 2 * TOUCH, z: min.z + along * (max.z - min.z) };
      return raycast(context, from, { y: -2 * TOUCH }, query, hit);
    };
    return FOOTPRINT.some((across) => FOOTPRINT.some((along) => isHeldAt(across, along)));
  }
}
