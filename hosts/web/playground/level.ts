// One playing of a level: its world, its physics, and what moves and breaks in it.
import type { HeftEvent, Player } from "heft-3d";
import { RapierPhysics } from "heft-3d/rapier";
import { Destruction, SceneWorld } from "heft-3d/three";
import { Box3, Group, MathUtils, Vector3, type Object3D } from "three";
import { clone } from "three/addons/utils/SkeletonUtils.js";
import { Dummies } from "./dummies.js";
import { findStart, type Start } from "./start.js";

const LEAST_PROP = 1; // m; a dropped model is scaled to lie between these
const LARGEST_PROP = 4;
const PROP_GAP = 3; // m from the hero

export class Level {
  readonly group = new Group();
  readonly world: SceneWorld;
  readonly destruction: Destruction;
  readonly bounds: Box3;
  readonly start: Start;
  /** Where its braziers burn. */
  readonly fires: Vector3[] = [];
  readonly #dummies = new Dummies();
  readonly #physics: RapierPhysics;
  readonly #movers: { object: Object3D; home: Vector3; velocity: Vector3; period: number }[] = [];
  #time = 0;

  /** It plays a copy of `model`. */
  static async create(model: Object3D, player: Player): Promise<Level> {
    return new Level(clone(model), await RapierPhysics.create(), player);
  }

  private constructor(model: Object3D, physics: RapierPhysics, player: Player) {
    this.#physics = physics;
    this.world = new SceneWorld(undefined, { physics });
    this.destruction = new Destruction(this.world, { player });
    this.bounds = new Box3().setFromObject(model);
    this.group.add(model, this.destruction.group);
    try {
      this.world.add(model);
      this.start = findStart(model, this.world, this.bounds);
      this.destruction.addAll(model);
    } catch (error) {
      this.dispose();
      throw error;
    }
    model.traverse((object) => {
      const { velocity, reverse_every: period = Infinity } = object.userData;
      if (Array.isArray(velocity) && velocity.length === 3 && velocity.every(Number.isFinite) && period > 0) {
        this.#movers.push({ object, home: object.position.clone(), velocity: new Vector3().fromArray(velocity), period });
      }
      if (object.userData.shape === "brazier") {
        const bounds = new Box3().setFromObject(object);
        this.fires.push(bounds.getCenter(new Vector3()).setY(bounds.max.y));
      }
    });
  }

  /** Stands a model in front of the player, to be broken. */
  addProp(model: Object3D, player: Player): void {
    const bounds = new Box3().setFromObject(model, true);
    const length = Math.max(...bounds.getSize(new Vector3()));
    const size = MathUtils.clamp(length, LEAST_PROP, LARGEST_PROP);
    const prop = new Group().add(model);
    model.position.sub(bounds.getCenter(new Vector3()).setY(bounds.min.y));
    prop.scale.setScalar(size / (length || 1));
    prop.position.setFromCylindricalCoords(-PROP_GAP - size / 2, player.look.yaw, 0).add(player.motor.feet);
    this.destruction.add(prop);
    this.group.add(prop);
  }

  step(events: readonly HeftEvent[], dt: number): void {
    this.#time += dt;
    for (const { object, home, velocity, period } of this.#movers) {
      object.position.copy(home).addScaledVector(velocity, period === Infinity ? this.#time : MathUtils.pingpong(this.#time, period));
    }
    this.#dummies.step(events, this.world, dt);
    this.destruction.step(events, dt);
  }

  dispose(): void {
    this.group.removeFromParent();
    this.destruction.dispose();
    this.world.dispose();
    this.#physics.dispose();
  }
}
