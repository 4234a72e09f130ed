// The simple world as a mirror of an Object3D tree.
//
// Each mesh, or instance of one, is a body. Its matrix is split into a pose and what is left, the
// stretch. A change of pose moves the body, which carries what is on it. A stretch that is a plain
// scale shares its geometry's collider; a shear, from a turned child of a scaled parent, gets its own.
import { Box3, Matrix4, Quaternion, Vector3, type BufferGeometry, type Mesh, type Object3D } from "three";
import { SIMPLE_MAX_SCALE, World, type Collider, type MeshData, type Shape } from "../index.js";
import type { Physics, Placement, SceneryBody } from "../physics.js";
import { checkNotBatched, checkObject } from "./checks.js";
import { indicesOf, isInstanced, isMesh, isSkinned, positionsOf } from "./geometry.js";
import { surfaceOf, tagsOf } from "./surface.js";

export interface SceneWorldOptions {
  /** It gets a copy of every body, for debris to land on. */
  physics?: Physics;
}

interface Tags {
  flags: number;
  material: number;
  owner?: number;
}

interface Copy {
  body: number;
  matrix: Matrix4;
  stretch?: Matrix4;
}

/** A mesh, or an enemy. */
interface Mirrored {
  object: Object3D;
  root: Object3D;
  tags: Tags;
  /** An enemy's capsule, which stands on its origin. */
  capsule?: Shape;
  copies: Copy[];
}

const ONE = new Vector3(1, 1, 1);
const IDENTITY = new Matrix4();
const STRETCH_SLACK = 1e-5; // of the largest scale
const ENEMY_RADIUS = 0.2; // of its height

const matrix = new Matrix4();
const stretch = new Matrix4();
const scale = new Vector3();
const pose = { position: new Vector3(), rotation: new Quaternion() };

function areAlike(a: Matrix4, b: Matrix4): boolean {
  const slack = STRETCH_SLACK * a.getMaxScaleOnAxis();
  return a.elements.every((element, i) => i >= 12 || Math.abs(element - b.elements[i]) <= slack);
}

function isUnder(object: Object3D | null, root: Object3D): boolean {
  return object !== null && (object === root || isUnder(object.parent, root));
}

function capsuleOf(enemy: Object3D): Shape | undefined {
  const height = new Box3().setFromObject(enemy).getSize(new Vector3()).y;
  return height > 0 ? { kind: "capsule", height, radius: ENEMY_RADIUS * height, pose: { position: { y: height / 2 } } } : undefined;
}

export class SceneWorld extends World {
  readonly physics: Physics | undefined;
  readonly #mirrored = new Map<Object3D, Mirrored>();
  readonly #objects = new Map<number, Object3D>();
  readonly #scenery = new Map<number, SceneryBody>();
  readonly #colliders = new Map<BufferGeometry, Collider>();

  constructor(root?: Object3D, { physics }: SceneWorldOptions = {}) {
    super();
    this.physics = physics;
    if (root) {
      this.add(root);
    }
  }

  /**
   * Makes every mesh under `root` solid, as its Surface says; skinned ones are left out.
   * `flags` are added to each body's. What was there already is made anew.
   */
  add(root: Object3D, { flags = 0, owner }: { flags?: number; owner?: number } = {}): void {
    checkObject(root, "the root");
    this.remove(root);
    root.updateWorldMatrix(true, true);
    const visit = (object: Object3D): void => {
      const surface = surfaceOf(object);
      const tags = tagsOf(surface);
      const capsule = surface.enemy ? capsuleOf(object) : undefined;
      if (surface.solid !== false && (capsule || (isMesh(object) && !isSkinned(object)))) {
        const mirrored = { object, root, capsule, tags: { ...tags, flags: tags.flags | flags, owner }, copies: [] };
        this.#mirrored.set(object, mirrored);
        try {
          checkNotBatched(object);
          this.#follow(mirrored);
        } catch (error) {
          this.remove(root);
          throw Object.assign(error as Error, { message: `the mesh "${object.name}": ${(error as Error).message}` });
        }
      }
      if (!capsule) {
        object.children.forEach(visit);
      }
    };
    visit(root);
  }

  /** Takes away the bodies of all under `root`. */
  remove(root: Object3D): void {
    root.traverse((object) => this.#forget(object));
  }

  /** Call it before each step. It follows what has moved or been scaled, and drops what has left its root. */
  update(): void {
    for (const mirrored of this.#mirrored.values()) {
      if (isUnder(mirrored.object, mirrored.root)) {
        mirrored.object.updateWorldMatrix(true, false);
        this.#follow(mirrored);
      } else {
        this.#forget(mirrored.object);
      }
    }
  }

  /** The mesh or enemy that an event's `body` is. */
  objectOf(body: number): Object3D | undefined {
    return this.#objects.get(body);
  }

  /** Those of all under `root`. An instanced mesh has one an instance, in order. */
  bodiesOf(root: Object3D): number[] {
    const bodies: number[] = [];
    root.traverse((object) => this.#mirrored.get(object)?.copies.forEach(({ body }) => bodies.push(body)));
    return bodies;
  }

  /** Gives a body these triangles and this pose, in the physics engine too. */
  setTriangles(body: number, mesh: MeshData, placement: Placement): void {
    const collider = this.createMesh(mesh);
    this.setShapes(body, [{ kind: "mesh", mesh: collider }]);
    this.move(body, placement);
    collider.dispose();
    this.#setScenery(body, this.physics?.addScenery(mesh, placement));
  }

  override removeBody(body: number): void {
    super.removeBody(body);
    this.#setScenery(body, undefined);
    this.#objects.delete(body);
  }

  /** Also takes its copies out of the physics engine, so dispose of that afterwards. */
  override dispose(): void {
    this.#scenery.forEach((scenery) => scenery.remove());
    this.#scenery.clear();
    super.dispose();
  }

  #setScenery(body: number, scenery: SceneryBody | undefined): void {
    this.#scenery.get(body)?.remove();
    this.#scenery.delete(body);
    if (scenery) {
      this.#scenery.set(body, scenery);
    }
  }

  #forget(object: Object3D): void {
    this.#mirrored.get(object)?.copies.forEach(({ body }) => this.removeBody(body));
    if (this.#mirrored.delete(object) && isMesh(object)) {
      // Other bodies keep it. The next to need it reads the geometry again, which may have changed.
      this.#colliders.get(object.geometry)?.dispose();
      this.#colliders.delete(object.geometry);
    }
  }

  #follow(mirrored: Mirrored): void {
    const { object, copies } = mirrored;
    const count = isInstanced(object) ? object.count : 1;
    if (copies.length > count) {
      copies.splice(count).forEach(({ body }) => this.removeBody(body));
    }
    for (let i = 0; i < count; i++) {
      if (isInstanced(object)) {
        object.getMatrixAt(i, matrix);
        matrix.premultiply(object.matrixWorld);
      } else {
        matrix.copy(object.matrixWorld);
      }
      if (i === copies.length) {
        copies.push({ body: this.addBody([], mirrored.tags), matrix: new Matrix4().multiplyScalar(0) });
        this.#objects.set(copies[i].body, object);
      }
      if (!matrix.equals(copies[i].matrix)) {
        this.#place(mirrored, copies[i]);
      }
    }
  }

  /** Puts a body at `matrix`. */
  #place({ object, capsule }: Mirrored, copy: Copy): void {
    copy.matrix.copy(matrix);
    // A scale of 0 is the usual way to hide an instance.
    if (matrix.determinant() === 0) {
      copy.stretch = undefined;
      this.setShapes(copy.body, []);
      this.#setScenery(copy.body, undefined);
      return;
    }
    matrix.decompose(pose.position, pose.rotation, scale);
    stretch.compose(pose.position, pose.rotation.normalize(), ONE).invert().multiply(matrix);
    this.move(copy.body, pose);
    if (copy.stretch && areAlike(copy.stretch, stretch)) {
      this.#scenery.get(copy.body)?.move(pose);
      return;
    }
    copy.stretch = stretch.clone();
    if (capsule) {
      this.setShapes(copy.body, [capsule]);
    } else {
      this.#shape(copy.body, object as Mesh);
    }
  }

  /** Gives a body its mesh, with `stretch`. */
  #shape(body: number, mesh: Mesh): void {
    const indices = indicesOf(mesh.geometry);
    if (indices.length === 0) {
      return;
    }
    const inRange = scale.toArray().every((side) => Math.abs(Math.log(Math.abs(side))) < Math.log(SIMPLE_MAX_SCALE));
    if (!inRange || mesh.morphTargetInfluences || !areAlike(stretch, new Matrix4().scale(scale))) {
      this.setTriangles(body, { positions: positionsOf(mesh, stretch), indices }, pose);
      return;
    }
    const collider = this.#colliders.get(mesh.geometry) ?? this.createMesh({ positions: positionsOf(mesh, IDENTITY), indices });
    this.#colliders.set(mesh.geometry, collider);
    this.setShapes(body, [{ kind: "mesh", mesh: collider, scale }]);
    this.#setScenery(body, this.physics?.addScenery({ positions: positionsOf(mesh, stretch), indices }, pose));
  }
}
