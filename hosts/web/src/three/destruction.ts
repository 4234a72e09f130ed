// Objects that weapons break. A prop bursts whole; anything larger is a structure, which is holed
// and falls when it is undercut. Pieces can be broken again.
import { Group, Vector3, type Box3, type Mesh, type Object3D } from "three";
import { blowOf, BodyFlag, Context, DEBRIS_PIECES, passWeapons, Solid, structureBlow, Tuning } from "../index.js";
import type { Breakage, Changes, HeftEvent, Init, Piece, Player, StructureHitInput } from "../index.js";
import type { Placement, Point } from "../physics.js";
import { Breakable, type BreakableOptions } from "./breakable.js";
import { checkObject, checkOptions } from "./checks.js";
import { Rubble, type Fragment } from "./rubble.js";
import type { SceneWorld } from "./scene-world.js";

export interface DestructionOptions {
  /** Its tuning is the one used, and its axes and arrows pass to the pieces of what they are stuck in. */
  player?: Player;
  /** Beyond this many, the oldest go. 150 when left out. */
  mostPieces?: number;
  /** Seconds for which a piece stays. 20 when left out. */
  lifetime?: number;
}

export interface BreakReport {
  object: Object3D;
  /** m^3 that came loose. */
  volume: number;
  pieces: Mesh[];
  /** In the world: what was too small for a body, to show as particles. */
  crumbs: { position: Vector3; velocity: Vector3 }[];
}

type Placed = Init<Breakage> & { pose: Placement };

const LIFT = 0.3; // the share of a piece's launch that is added upward

export class Destruction {
  /** All pieces and holed walls are under this. Add it to the scene, with no transform. */
  readonly group = new Group();
  onBreak?: (report: BreakReport) => void;
  readonly #world: SceneWorld;
  readonly #context: Context;
  readonly #player: Player | undefined;
  readonly #rubble: Rubble<Breakable>;
  /** By their owners. */
  readonly #breakables = new Map<number, Breakable>();

  constructor(world: SceneWorld, options: DestructionOptions = {}) {
    checkOptions(options, ["player", "mostPieces", "lifetime"]);
    const { player, mostPieces = 150, lifetime = 20 } = options;
    if (!world.physics) {
      throw new TypeError("Destruction needs a world with physics: new SceneWorld(scene, { physics })");
    }
    this.#world = world;
    this.#context = new Context({ world });
    this.#player = player;
    this.#rubble = new Rubble(world, world.physics, { mostPieces, lifetime });
    this.group.userData.solid = false; // should the scene be added to the world again
    this.group.add(this.#rubble.group);
  }

  /** The loose pieces, the oldest first. */
  get pieces(): Mesh[] {
    return [...this.#rubble.fragments.values()].map(({ mesh }) => mesh);
  }

  /** Adds each object under `root` whose `userData.breakable` is true. */
  addAll(root: Object3D): void {
    checkObject(root, "the root");
    const find = (object: Object3D): Object3D[] => (object.userData.breakable ? [object] : object.children.flatMap(find));
    const objects = find(root);
    // None may take another for fixed ground.
    objects.forEach((object) => this.#world.add(object, { flags: BodyFlag.breakable }));
    this.#add(objects, {});
  }

  /** Makes the meshes under `object` solid, and breakable as one. It leaves its parent when it breaks. */
  add(object: Object3D, options: BreakableOptions = {}): void {
    this.#add([object], options);
  }

  /** Takes an object out of the world, with all that is left of it, and frees its memory. */
  remove(object: Object3D): void {
    for (const breakable of this.#breakables.values()) {
      if (breakable.object === object) {
        this.#rubble.fragments.forEach((fragment) => fragment.source === breakable && this.#rubble.take(fragment));
        this.#breakables.delete(breakable.owner);
        breakable.dispose();
      }
    }
  }

  /** Call it after each step of the player, with its events. It steps the physics too. */
  step(events: readonly HeftEvent[], dt: number): void {
    for (const event of events) {
      if (event.type === "hit") {
        this.hit(event);
      } else if (event.type === "shove") {
        this.#rubble.fragments.get(event.body)?.rigid.shove(event.direction, event.speed);
      }
    }
    for (const breakable of this.#breakables.values()) {
      const changes = breakable.standing && breakable.structure?.step(dt);
      if (changes) {
        this.#change(breakable, changes);
      }
    }
    const landed = this.#rubble.step(dt);
    // Metal only rings.
    if (landed?.landing && landed.source.substance !== "metal") {
      this.#hitFallen(landed, { ...landed.landing, seed: landed.body });
    }
  }

  /** Deals one hit. It does nothing unless its `body` or `owner` is breakable. */
  hit(event: HeftEvent): void {
    const fragment = this.#rubble.fragments.get(event.body);
    const source = fragment?.source ?? this.#breakables.get(event.owner);
    if (!source) {
      return;
    }
    const defs = source.defs();
    const breakage = fragment ? this.#breakageOf(fragment) : { pose: source.pose, lift: LIFT };
    const blow = structureBlow(defs.structure, breakage, event);
    if (blow.radius === 0) {
      return; // as when an arrow sticks in wood
    }
    if (fragment?.piece.fallen) {
      this.#hitFallen(fragment, blow.snapshot());
    } else if (fragment) {
      const solid = new Solid(fragment.piece, defs.fracture.assign({ wallThickness: 0, pieces: Math.min(defs.fracture.pieces, DEBRIS_PIECES) }));
      const pieces = this.#cut(source, solid, breakage, event);
      solid.dispose();
      this.#rubble.take(fragment);
      this.#scatter(source, pieces, breakage, [fragment.body]);
    } else if (source.structure) {
      this.#change(source, source.structure.hit(blow));
    } else if (source.solid) {
      source.solid.def.copy(defs.fracture);
      this.#replace(source, this.#cut(source, source.solid, breakage, event));
    }
  }

  /** Frees everything. Call it before the world's `dispose()`. */
  dispose(): void {
    this.#breakables.forEach(({ object }) => this.remove(object));
    this.group.removeFromParent();
  }

  /** Whole structures that touch the newcomers are made again, so the order of adding does not matter. */
  #add(objects: Object3D[], options: BreakableOptions): void {
    const earlier = [...this.#breakables.values()].filter(({ object, structure, standing }) => structure && !standing && !objects.includes(object));
    const added = objects.map((object) => this.#make(object, options).bounds);
    earlier.filter(({ bounds }) => added.some((box) => box.intersectsBox(bounds))).forEach(({ object, options }) => this.#make(object, options));
  }

  #make(object: Object3D, options: BreakableOptions): Breakable {
    this.remove(object);
    const breakable = new Breakable(object, this.#world, this.#player?.tuning ?? new Tuning(), options);
    this.#breakables.set(breakable.owner, breakable);
    return breakable;
  }

  #breakageOf(fragment: Fragment<Breakable>): Placed {
    return { ...this.#rubble.breakageOf(fragment), lift: LIFT };
  }

  #cut({ substance }: Breakable, solid: Solid, breakage: Placed, event: HeftEvent): Piece[] {
    const player = this.#player;
    const shoulder = player && new Vector3(0, player.tuning.melee.height, 0).add(player.motor.feet);
    const halves = substance === "wood" && shoulder ? solid.sliceBy(breakage, event, shoulder) : [];
    return halves.length > 0 ? halves : solid.fracture(blowOf(breakage, event));
  }

  /** Puts pieces in the place of a prop. */
  #replace(prop: Breakable, pieces: Piece[]): void {
    const { pose, bounds } = prop;
    prop.solid?.dispose();
    prop.solid = undefined;
    this.#scatter(prop, pieces, { pose, lift: LIFT }, prop.takeAway());
    this.#loosenNeighbours(prop, bounds);
  }

  #scatter(source: Breakable, pieces: Piece[], breakage: Placed, replaced: number[]): void {
    const bodies = pieces.map((piece) => this.#rubble.add(piece, source, breakage));
    replaced.forEach((body) => passWeapons({ ...breakage, body }, pieces, bodies, this.#player ?? {}, this.#context));
    this.#report(source, bodies, pieces.reduce((total, piece) => total + piece.volume, 0), []);
  }

  #hitFallen(fragment: Fragment<Breakable>, blow: Init<StructureHitInput>): void {
    const { source, piece, body } = fragment;
    const changes = source.structure?.hit({ ...blow, fallen: piece.fallen });
    if (changes) {
      const breakage = this.#breakageOf(fragment);
      this.#rubble.take(fragment);
      this.#apply(source, changes, breakage, [body]);
    }
  }

  /** Applies what has happened to the part of a structure that stands. */
  #change(breakable: Breakable, changes: Changes): void {
    if (changes.sections.length + changes.pieces.length + changes.crumbs.length > 0) {
      const replaced = breakable.reshape(changes.sections, this.group);
      this.#apply(breakable, changes, { pose: breakable.pose, lift: LIFT }, replaced);
      this.#loosenNeighbours(breakable, breakable.bounds);
    }
  }

  #apply(source: Breakable, changes: Changes, breakage: Placed, replaced: number[]): void {
    const bodies = changes.pieces.map((piece) => this.#rubble.add(piece, source, breakage));
    for (const body of replaced) {
      source.structure?.passWeapons({ ...breakage, body }, source.standing?.bodies ?? [], bodies, this.#player ?? {}, this.#context);
    }
    const { position, rotation } = breakage.pose;
    const turn = (way: Point) => new Vector3().copy(way).applyQuaternion(rotation);
    const crumbs = changes.crumbs.map((crumb) => ({ position: turn(crumb.position).add(position), velocity: turn(crumb.velocity) }));
    this.#report(source, bodies, changes.freedVolume + changes.collapsedVolume, crumbs);
  }

  #report({ object }: Breakable, bodies: number[], volume: number, crumbs: BreakReport["crumbs"]): void {
    this.onBreak?.({ object, volume, crumbs, pieces: bodies.flatMap((body) => this.#rubble.fragments.get(body)?.mesh ?? []) });
  }

  /** Lets fall what stood on something that has changed within `bounds`. */
  #loosenNeighbours(changed: Breakable, bounds: Box3): void {
    for (const other of this.#breakables.values()) {
      if (other === changed || !(other.structure ?? other.solid) || !other.bounds.intersectsBox(bounds)) {
        continue;
      }
      if (other.structure) {
        this.#change(other, other.structure.reanchor(other.anchors()));
      } else if (other.solid && other.hasLostFooting()) {
        other.solid.def.assign({ pattern: "uniform", pieces: 1 }); // it falls whole
        this.#replace(other, other.solid.fracture({ strength: 0 }));
      }
    }
  }
}
