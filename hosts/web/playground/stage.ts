// The renderer and the light.
import * as three from "three";
import { HAZE, mountains, skyTexture } from "./sky.js";

const TO_SUN = new three.Vector3(0.55, 0.62, 0.56).normalize();
const SHADOW_REACH = 26; // m to each side of the hero
const SHADOW_SIZE = 2048;
const SUN_DISTANCE = 60; // m

export class Stage {
  readonly scene = new three.Scene();
  readonly camera = new three.PerspectiveCamera(60, 1, 0.1, 600);
  readonly renderer: three.WebGLRenderer;
  readonly #sun = new three.DirectionalLight(0xffe6c0, 3.6);
  readonly #mountains = mountains();

  constructor(canvas: HTMLCanvasElement) {
    const context = canvas.getContext("webgl2", { antialias: true, alpha: false });
    if (!context) {
      throw new Error("This browser has no WebGL 2, which the playground needs. Turn on hardware acceleration, or try another browser.");
    }
    this.renderer = new three.WebGLRenderer({ canvas, context });
    this.renderer.shadowMap.enabled = true;
    this.renderer.toneMapping = three.NeutralToneMapping;
    this.scene.background = skyTexture(2048);
    this.scene.environment = skyTexture(128);
    this.scene.environmentIntensity = 0.6;
    this.scene.fog = new three.Fog(HAZE, 20, 260);
    const { shadow } = Object.assign(this.#sun, { castShadow: true });
    Object.assign(shadow.camera, { left: -SHADOW_REACH, right: SHADOW_REACH, top: SHADOW_REACH, bottom: -SHADOW_REACH, far: 2 * SUN_DISTANCE });
    shadow.mapSize.setScalar(SHADOW_SIZE);
    shadow.normalBias = 0.04;
    shadow.radius = 1.5;
    this.scene.add(this.#sun, this.#sun.target, this.#mountains, new three.HemisphereLight(0xfff0dc, 0xe0c098, 1.05));
    addEventListener("resize", () => this.#fit());
    this.#fit();
  }

  /** Shadows are drawn round `focus`. */
  render(focus: three.Vector3Like): void {
    // They move by whole texels, or their edges would crawl.
    const texel = (2 * SHADOW_REACH) / SHADOW_SIZE;
    const facing = new three.Quaternion().setFromRotationMatrix(new three.Matrix4().lookAt(TO_SUN, new three.Vector3(), three.Object3D.DEFAULT_UP));
    const target = this.#sun.target.position.copy(focus);
    target.applyQuaternion(facing.clone().invert()).divideScalar(texel).round().multiplyScalar(texel).applyQuaternion(facing);
    this.#sun.position.copy(target).addScaledVector(TO_SUN, SUN_DISTANCE);
    this.#mountains.position.copy(this.camera.position);
    this.renderer.render(this.scene, this.camera);
  }

  #fit(): void {
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.renderer.setSize(innerWidth, innerHeight, false);
    this.camera.aspect = innerWidth / innerHeight;
  }
}
