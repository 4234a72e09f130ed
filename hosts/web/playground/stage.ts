// The renderer, the sky and the light.
import * as three from "three";

const ZENITH = new three.Color(0x4f8fd6);
const HORIZON = new three.Color(0xdfe3e0);
const TO_SUN = new three.Vector3(-0.35, 0.72, 0.6).normalize();
const SHADOW_REACH = 26; // m to each side of the hero
const SHADOW_SIZE = 2048;
const SUN_DISTANCE = 60; // m

function skyTexture(): three.Texture {
  const [width, height] = [128, 64];
  const pixels = new Uint8Array(4 * width * height);
  for (let row = 0; row < height; row++) {
    const rise = Math.max(0, (2 * row) / (height - 1) - 1);
    const { r, g, b } = HORIZON.clone().lerp(ZENITH, Math.min(1, 1.6 * Math.sqrt(rise))).convertLinearToSRGB();
    for (let column = 0; column < width; column++) {
      pixels.set([255 * r, 255 * g, 255 * b, 255], 4 * (row * width + column));
    }
  }
  const texture = new three.DataTexture(pixels, width, height);
  return Object.assign(texture, { mapping: three.EquirectangularReflectionMapping, colorSpace: three.SRGBColorSpace, magFilter: three.LinearFilter, needsUpdate: true });
}

export class Stage {
  readonly scene = new three.Scene();
  readonly camera = new three.PerspectiveCamera(60, 1, 0.1, 600);
  readonly renderer: three.WebGLRenderer;
  readonly #sun = new three.DirectionalLight(0xffe9c8, 3);

  constructor(canvas: HTMLCanvasElement) {
    const context = canvas.getContext("webgl2", { antialias: true, alpha: false });
    if (!context) {
      throw new Error("This browser has no WebGL 2, which the playground needs. Turn on hardware acceleration, or try another browser.");
    }
    this.renderer = new three.WebGLRenderer({ canvas, context });
    this.renderer.shadowMap.enabled = true;
    this.renderer.toneMapping = three.NeutralToneMapping;
    this.scene.background = this.scene.environment = skyTexture();
    this.scene.environmentIntensity = 0.45;
    this.scene.fog = new three.Fog(HORIZON, 45, 220);
    const { shadow } = Object.assign(this.#sun, { castShadow: true });
    Object.assign(shadow.camera, { left: -SHADOW_REACH, right: SHADOW_REACH, top: SHADOW_REACH, bottom: -SHADOW_REACH, far: 2 * SUN_DISTANCE });
    shadow.mapSize.setScalar(SHADOW_SIZE);
    shadow.normalBias = 0.04;
    this.scene.add(this.#sun, this.#sun.target, new three.HemisphereLight(0xfff2dc, 0x8a7458, 0.7));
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
    this.renderer.render(this.scene, this.camera);
  }

  #fit(): void {
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.renderer.setSize(innerWidth, innerHeight, false);
    this.camera.aspect = innerWidth / innerHeight;
  }
}
