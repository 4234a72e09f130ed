// The hero in a level, and what is drawn of both.
import type { HeftEvent } from "heft-3d";
import { Hero } from "heft-3d/three";
import type { Object3D } from "three";
import { Effects } from "./effects.js";
import { Hud } from "./hud.js";
import { Level } from "./level.js";
import { unload, type BuiltIn } from "./models.js";
import type { Stage } from "./stage.js";
import { Trail } from "./trail.js";

const OPENING_STEPS = 30; // in which the camera settles and the fires catch
const FALL_MARGIN = 5; // m below the level at which the hero starts again

export class Game {
  readonly hero: Hero;
  level: Level | undefined;
  #model: Object3D;
  readonly #stage: Stage;
  readonly #effects = new Effects();
  readonly #trail = new Trail();
  readonly #hud = new Hud();

  constructor(stage: Stage, { yard, hero, ...gear }: BuiltIn) {
    this.#stage = stage;
    this.#model = yard;
    this.hero = new Hero({ camera: stage.camera, model: hero, gear });
    this.hero.onStep = (events, dt) => this.#step(events, dt);
    stage.scene.add(this.hero.group, this.#effects.points, this.#trail.mesh);
  }

  /** Starts a level, or the same one again. If it cannot be played this throws, and the old one goes on. */
  async start(model = this.#model): Promise<void> {
    const level = await Level.create(model, this.hero.player);
    this.level?.dispose();
    if (model !== this.#model) {
      unload(this.#model);
    }
    this.#model = model;
    this.level = level;
    level.destruction.onBreak = (report) => this.#effects.showBreak(report);
    this.#stage.scene.add(level.group);
    this.hero.player.context.world = level.world;
    this.hero.reset(level.start.feet, level.start.yaw);
    for (let i = 0; i < OPENING_STEPS; i++) {
      this.hero.step();
    }
  }

  /** Call it after the hero's `update` or `draw`. */
  render(): void {
    this.#effects.draw(this.#stage.renderer.domElement.height);
    this.#trail.draw();
    this.#stage.render(this.hero.player.motor.feet);
    this.#hud.draw(this.hero, this.#stage.camera);
  }

  #step(events: readonly HeftEvent[], dt: number): void {
    const { level, hero } = this;
    this.#effects.step(events, hero.player, level?.fires ?? [], dt);
    this.#trail.step(hero, dt);
    this.#hud.showHits(events, hero, this.#stage.camera);
    level?.step(events, dt);
    if (level && hero.player.motor.feet.y < level.bounds.min.y - FALL_MARGIN) {
      hero.reset(level.start.feet, level.start.yaw);
    }
  }
}
