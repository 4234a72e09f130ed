// Objects that weapons break. A prop bursts whole; anything larger is a structure, which is holed
// and falls when it is undercut. Pieces can be broken again.
import { Box3, Group, Vector3, type Material, type Mesh, type Object3D } from "three";
import { blowOf, BodyFlag, Context, FractureDef, LARGEST_PROP, passWeapons, Solid, Structure, structureBlow, StructureDef, substanceApply, Tuning } from "../index.js";
import type { Breakage, Changes, EventData, HeftEvent, Init, Piece, Player, Substance } from "../index.js";
import { insideOf } from "./break.js";
import { gather, placementOf } from "./geometry.js";
import { Rubble, type Fragment, type Origin } from "./rubble.js";
import type { SceneWorld } from "./scene-world.js";
import { Standing } from "./standing.js";
import { substanceOf, surfaceOf, tagsOf } from "./surface.js";

export interface DestructionOptions {
  /** Its tuning is the one used, and its axes and arrows pass to the pieces of what they are stuck in. */
  player?: Player;
  /** Beyond this many, the oldest go. 150 when left out. */
  mostPieces?: number;
  /** Seconds for which a piece stays. 20 when left out. */
  lifetime?: number;
}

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

export interface BreakReport {
  object: Object3D;
  /** m^3 that came loose. */
  volume: number;
  pieces: Mesh[];
  /** In the world: what was too small for a body, to show as particles. */
  crumbs: { position: Vector3; velocity: Vector3 }[];
}

interface Breakable extends Origin {
  object: Object3D;
  /** A body with no shape, which owns all of the object's. */
  owner: number;
  fracture: FractureDef;
  def: StructureDef;
  /** Of a prop, until it bursts. */
  solid?: Solid;
  structure?: Structure;
  /** Its sections, until its first change, when they take the place of the object. */
  intact?: Changes["sections"];
  /** From the structure's first change. */
  standing?: Standing;
  bounds: Box3;
}

const LIFT = 0.3; // the share of a piece's launch that is added upward
const TOUCH = 0.05; // m within which one object may have stood on another

export class Destruction {
  /** All pieces and holed walls are under this. Add it to the scene, with no transform. */
  readonly group = new Group();
  onBreak?: (report: BreakReport) => void;
  readonly #world: SceneWorld;
  readonly #context: Context;
  readonly #player: Player | undefined;
  readonly #rubble: Rubble<Breakable>;
  readonly #breakables = new Map<number, Breakable>();

  constructor(world: SceneWorld, { player, mostPieces = 150, lifetime = 20 }: DestructionOptions = {}) {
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
    if (root.userData.breakable) {
      this.add(root);
    } else {
      root.children.forEach((child) => this.addAll(child));
    }
  }

  /** Makes the meshes under `object` solid, and breakable as one. It leaves its parent when it breaks. */
  add(object: Object3D, options: BreakableOptions = {}): void {
    const surface = surfaceOf(object);
    const substance = options.substance ?? substanceOf(surface);
    const tuning = this.#player?.tuning ?? new Tuning();
    const [fracture, def] = [new FractureDef(tuning.fracture), new StructureDef(tuning.structure)];
    substanceApply(substance, fracture, def);
    const { mesh, materials } = gather(object);
    const solid = new Solid(mesh, fracture.assign(options.fracture ?? {}));
    const tags = tagsOf({ ...surface, material: substance });
    tags.flags |= BodyFlag.breakable;
    const breakable: Breakable = {
      object, materials, tags, fracture, def, solid,
      inside: options.inside ?? (substance === "glass" ? materials[0] : insideOf(substance)),
      owner: this.#world.addBody([]),
      bounds: new Box3().setFromObject(object).expandByScalar(TOUCH),
      forget: (fallen) => fallen !== 0 && breakable.structure?.forget(fallen),
    };
    this.#world.add(object, { flags: tags.flags, owner: breakable.owner });
    this.#breakables.set(breakable.owner, breakable);
    const length = Math.max(...new Box3().setFromArray(mesh.positions).getSize(new Vector3()));
    if (options.structure ?? length > LARGEST_PROP) {
      breakable.structure = new Structure(solid, def, this.#anchors(breakable));
      breakable.intact = breakable.structure.show().sections;
      breakable.solid = undefined;
      solid.dispose();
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
    this.#rubble.step(dt);
  }

  /** Deals one hit. It does nothing unless its `body` or `owner` is breakable. */
  hit(event: HeftEvent): void {
    const fragment = this.#rubble.fragments.get(event.body);
    const breakable = this.#breakables.get(event.owner);
    if (fragment) {
      this.#hitFragment(fragment, event);
    } else if (breakable?.structure) {
      const blow = structureBlow(breakable.def, { pose: this.#poseOf(breakable) }, event);
      if (blow.radius > 0) {
        this.#change(breakable, breakable.structure.hit(blow));
      }
    } else if (breakable?.solid && this.#bursts(breakable, event)) {
      this.#burst(breakable, breakable.solid, event);
    }
  }

  /** Frees everything. Call it before the world's `dispose()`. */
  dispose(): void {
    this.#rubble.fragments.forEach((fragment) => this.#rubble.take(fragment));
    for (const { solid, structure, standing, owner } of this.#breakables.values()) {
      [solid, structure, standing].forEach((part) => part?.dispose());
      this.#world.removeBody(owner);
    }
    this.#breakables.clear();
    this.group.removeFromParent();
  }

  /** An arrow only sticks in wood. */
  #bursts({ def }: Breakable, event: Init<EventData>): boolean {
    return structureBlow(def, {}, event).radius > 0;
  }

  #poseOf({ standing, object }: Breakable): Standing["pose"] {
    return standing?.pose ?? placementOf(object);
  }

  #anchors(breakable: Breakable): { world: SceneWorld; self: number; pose: Standing["pose"] } {
    return { world: this.#world, self: breakable.owner, pose: this.#poseOf(breakable) };
  }

  /** Returns the bodies that it had. */
  #takeAway({ object }: Breakable): number[] {
    const bodies = this.#world.bodiesOf(object);
    this.#world.remove(object);
    object.removeFromParent();
    return bodies;
  }

  #burst(breakable: Breakable, solid: Solid, event: HeftEvent): void {
    const breakage = { pose: this.#poseOf(breakable), lift: LIFT };
    const pieces = solid.fracture(blowOf(breakage, event));
    solid.dispose();
    breakable.solid = undefined;
    this.#scatter(breakable, pieces, breakage, this.#takeAway(breakable));
    this.#loosenNeighbours(breakable);
  }

  #hitFragment(fragment: Fragment<Breakable>, event: HeftEvent): void {
    const { source, piece, body } = fragment;
    const breakage = { ...this.#rubble.breakageOf(fragment), lift: LIFT };
    if (!this.#bursts(source, event)) {
      return;
    }
    this.#rubble.take(fragment);
    if (piece.fallen && source.structure) {
      const blow = structureBlow(source.def, breakage, event).assign({ fallen: piece.fallen });
      this.#apply(source, source.structure.hit(blow), breakage, [body]);
    } else {
      const solid = new Solid(piece, new FractureDef(source.fracture).assign({ wallThickness: 0 }));
      const pieces = solid.fracture(blowOf(breakage, event));
      solid.dispose();
      this.#scatter(source, pieces, breakage, [body]);
    }
  }

  #scatter(source: Breakable, pieces: Piece[], breakage: Init<Breakage>, replaced: number[]): void {
    const bodies = pieces.map((piece) => this.#rubble.add(piece, source, breakage));
    replaced.forEach((body) => passWeapons({ ...breakage, body }, pieces, bodies, this.#player ?? {}, this.#context));
    this.#report(source, bodies, pieces.reduce((total, piece) => total + piece.volume, 0), []);
  }

  /** Applies what has happened to the part of a structure that stands. */
  #change(breakable: Breakable, changes: Changes): void {
    if (changes.sections.length + changes.pieces.length + changes.crumbs.length === 0) {
      return;
    }
    const pose = this.#poseOf(breakable);
    const replaced = breakable.standing ? [] : this.#takeAway(breakable);
    const isFirst = !breakable.standing;
    const sectionCount = breakable.standing?.bodies.length ?? breakable.structure?.info().sectionCount ?? 0;
    const standing = (breakable.standing ??= new Standing(this.#world, breakable, breakable.owner, pose, sectionCount));
    if (isFirst) {
      this.group.add(standing.group);
      standing.apply(breakable.intact ?? []);
      breakable.intact = undefined;
    }
    this.#apply(breakable, changes, { pose, lift: LIFT }, [...replaced, ...standing.apply(changes.sections)]);
    this.#loosenNeighbours(breakable);
  }

  #apply(source: Breakable, changes: Changes, breakage: Init<Breakage>, replaced: number[]): void {
    const bodies = changes.pieces.map((piece) => this.#rubble.add(piece, source, breakage));
    for (const body of replaced) {
      source.structure?.passWeapons({ ...breakage, body }, source.standing?.bodies ?? [], bodies, this.#player ?? {}, this.#context);
    }
    const { position, rotation } = breakage.pose as Standing["pose"];
    const turn = (way: Standing["pose"]["position"]) => new Vector3().copy(way).applyQuaternion(rotation);
    const crumbs = changes.crumbs.map((crumb) => ({ position: turn(crumb.position).add(position), velocity: turn(crumb.velocity) }));
    this.#report(source, bodies, changes.freedVolume + changes.collapsedVolume, crumbs);
  }

  #report({ object }: Breakable, bodies: number[], volume: number, crumbs: BreakReport["crumbs"]): void {
    this.onBreak?.({ object, volume, crumbs, pieces: bodies.flatMap((body) => this.#rubble.fragments.get(body)?.mesh ?? []) });
  }

  /** Lets fall what stood on something that has changed. */
  #loosenNeighbours(changed: Breakable): void {
    for (const other of this.#breakables.values()) {
      if (other !== changed && other.structure && other.bounds.intersectsBox(changed.bounds)) {
        this.#change(other, other.structure.reanchor(this.#anchors(other)));
      }
    }
  }
}
