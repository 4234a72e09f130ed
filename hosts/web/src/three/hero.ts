// A Player that drives a camera, a humanoid and the models of its weapons.
import { Group, MathUtils, type Object3D, type PerspectiveCamera } from "three";
import { MAX_DT, Motion, Player, PlayerInput, poseGrip, poseSocket, Transform, transformRelative, View, wrapAngle } from "../index.js";
import type { Angles, HeftEvent, Init, PlayerOptions, Vec3 } from "../index.js";
import { checkOptions } from "./checks.js";
import { Figure, type FigureOptions } from "./figure.js";
import { Gear, showsBody, type GearModels } from "./gear.js";
import { place } from "./geometry.js";
import { SceneWorld } from "./scene-world.js";

/** Controls, or your own. */
export interface InputSource {
  /** The input of one step. */
  read(dt: number): Init<PlayerInput>;
  /** The turn that no step has had yet, which a frame shows at once. */
  readonly turn?: Init<Angles>;
}

export interface HeroOptions extends PlayerOptions {
  /** It is placed in the world, so give it no parent that moves. */
  camera?: PerspectiveCamera;
  /** Any humanoid: the object that holds its skinned meshes and their bones. */
  model?: Object3D;
  figure?: FigureOptions;
  gear?: GearModels;
  /** Steps a second; 60 when left out. */
  rate?: number;
}

const OPTIONS = ["world", "camera", "model", "figure", "gear", "rate", "tuning", "feet", "yaw", "seed", "self"] satisfies (keyof HeroOptions)[];
const LONGEST_FRAME = 0.25; // s; after a longer one the game falls behind the clock
const NO_INPUT = Object.freeze({});

export class Hero {
  readonly player: Player;
  /** The model and the weapons are under this. Add it to the scene, with no transform. */
  readonly group = new Group();
  /** At the feet, facing as the player does, and hidden in first person: for a stand-in, or a model that you animate. */
  readonly body = new Group();
  /** Of the last frame: it has the reticle's opacity. */
  readonly view = new View();
  camera: PerspectiveCamera | undefined;
  /** Called after each step. */
  onStep?: (events: readonly HeftEvent[], dt: number) => void;
  #figure: Figure | undefined;
  #owed = 0; // s that no step has covered
  readonly #dt: number;
  readonly #gear: Gear;
  readonly #blank = new PlayerInput();
  readonly #input = new PlayerInput();
  readonly #motion = new Motion();
  readonly #frame = new Transform();
  readonly #grip = new Transform();

  constructor(given: HeroOptions = {}) {
    checkOptions(given, OPTIONS);
    const { camera, model, figure, gear = {}, rate = 60, ...options } = given;
    if (!(rate >= 1 / MAX_DT && Number.isFinite(rate))) {
      throw new RangeError(`rate must be at least ${1 / MAX_DT} steps a second, not ${rate}`);
    }
    this.player = new Player(options);
    this.camera = camera;
    this.#dt = 1 / rate;
    this.#gear = new Gear(gear);
    this.group.userData.solid = false; // should the scene be added to a world
    this.group.add(this.body, this.#gear.group);
    if (model) {
      this.setModel(model, figure);
    }
  }

  get figure(): Figure | undefined {
    return this.#figure;
  }

  /** If the model is no humanoid this throws, and the old one stays. */
  setModel(model: Object3D, options?: FigureOptions): void {
    const figure = new Figure(model, options);
    figure.reset(this.player.motion());
    this.#figure?.model.removeFromParent();
    this.#figure = figure;
    this.group.add(model);
  }

  /** Starts again, whole and armed. */
  reset(feet?: Init<Vec3>, yaw?: number): void {
    this.player.reset(feet, yaw);
    this.#figure?.reset(this.player.motion());
  }

  /** Call it once a frame, with the time since the last. It takes the steps that are due, and draws. */
  update(seconds: number, controls?: InputSource): void {
    if (!Number.isFinite(seconds)) {
      throw new RangeError(`update takes the seconds since the last frame, not ${seconds}`);
    }
    this.#owed += MathUtils.clamp(seconds, 0, LONGEST_FRAME);
    while (this.#owed >= this.#dt) {
      this.#owed -= this.#dt;
      this.step(controls?.read(this.#dt));
    }
    this.draw(this.#owed / this.#dt, controls?.turn);
  }

  /** One step: of a SceneWorld, the player and the body. */
  step(input: Init<PlayerInput> = NO_INPUT): readonly HeftEvent[] {
    const { player } = this;
    if (player.context.world instanceof SceneWorld) {
      player.context.world.update();
    }
    let events = player.step(this.#withHands(input), this.#dt);
    this.#figure?.step(player.motion(this.#motion), player.tuning.animator, player.context);
    const footsteps = player.context.takeEvents();
    if (footsteps.length > 0) {
      events = [...events, ...footsteps];
    }
    this.onStep?.(events, this.#dt);
    return events;
  }

  /** Places the camera, the body and the weapons, `blend` of the way from the step before to the last. */
  draw(blend = 1, turn?: Init<Angles>): void {
    const { camera, view } = this;
    this.player.view({ blend, turn, aspect: camera?.aspect }, view);
    if (camera) {
      place(camera, view.camera);
      camera.fov = MathUtils.radToDeg(view.fieldOfView);
      camera.near = view.nearPlane;
      camera.updateProjectionMatrix();
    }
    const { motor, previous } = this.player;
    this.body.position.lerpVectors(previous.motor.feet, motor.feet, blend);
    this.body.rotation.y = previous.motor.yaw + blend * wrapAngle(motor.yaw - previous.motor.yaw);
    this.body.visible = showsBody(view);
    if (this.#figure) {
      this.#figure.draw(blend);
      this.#figure.model.visible = this.body.visible;
    }
    this.#gear.draw(this.player, this.#figure, view, blend);
  }

  /** Weapons leave from the model's own hands, and return to them. */
  #withHands(given: Init<PlayerInput>): Init<PlayerInput> {
    if (!this.#figure) {
      return given;
    }
    const input = this.#input.copy(this.#blank).assign(given);
    const { rig, pose } = this.#figure.animator;
    const frame = this.player.transform(this.#frame);
    transformRelative(frame, poseGrip(rig, pose, "left", this.#grip), input.localHands[0]);
    transformRelative(frame, poseGrip(rig, pose, "right", this.#grip), input.localHands[1]);
    transformRelative(frame, poseSocket(rig, pose, "axe", this.#grip), input.localBack);
    return input;
  }
}
