// Sparks, dust, tracers, fire and the bow's arc: all are soft round points.
import { weaponNumber, type HeftEvent, type Player } from "heft-3d";
import type { BreakReport } from "heft-3d/three";
import { BufferAttribute, BufferGeometry, Color, MathUtils, Points, ShaderMaterial, Vector3, type Vector3Like } from "three";

interface Look {
  color: number;
  /** m */
  size: number;
  /** s */
  life: number;
  /** m/s in any direction, at most. */
  scatter: number;
  /** m/s^2 */
  gravity: number;
  opacity: number;
  /** Its size at the end, over its first. */
  growth?: number;
}

const DUST: Look = { color: 0xd8ccb4, size: 0.4, life: 0.7, scatter: 1, gravity: -0.4, opacity: 0.3, growth: 2.5 };
const CHIP: Look = { color: 0x70604c, size: 0.06, life: 0.8, scatter: 3, gravity: 9.8, opacity: 1.6 };
const SPARK: Look = { color: 0xffd070, size: 0.06, life: 0.3, scatter: 5, gravity: 9.8, opacity: 2 };
const FROST: Look = { color: 0x8fd8ff, size: 0.1, life: 0.35, scatter: 2, gravity: 0, opacity: 0.8 };
const FLAME: Look = { color: 0xff7a1e, size: 0.5, life: 0.55, scatter: 0.35, gravity: -4, opacity: 0.9, growth: 0.3 };
const EMBER: Look = { color: 0xffe08a, size: 0.34, life: 0.3, scatter: 0.3, gravity: -4, opacity: 1, growth: 0.4 };
const FLASH: Look = { color: 0xffc860, size: 0.13, life: 0.05, scatter: 1, gravity: 0, opacity: 2 };
const TRACER: Look = { color: 0xffe8b0, size: 0.035, life: 0.07, scatter: 0, gravity: 0, opacity: 1.5 };
const ARC: Look = { color: 0xffd070, size: 0.08, life: 0.025, scatter: 0, gravity: 0, opacity: 3 };

const CAPACITY = 3000;
const LINE_POINTS = 30;
const STILL = { x: 0, y: 0, z: 0 };

const VERTEX = `
  attribute vec4 tint;
  attribute float size;
  uniform float height;
  varying vec4 shade;
  void main() {
    shade = tint;
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
    gl_PointSize = 0.5 * size * height * projectionMatrix[1][1] / gl_Position.w;
  }`;
const FRAGMENT = `
  varying vec4 shade;
  void main() {
    gl_FragColor = vec4(shade.rgb, min(1.0, shade.a * (1.0 - smoothstep(0.1, 0.5, length(gl_PointCoord - 0.5)))));
    #include <colorspace_fragment>
  }`;

export class Effects {
  readonly points: Points<BufferGeometry, ShaderMaterial>;
  #particles: { look: Look; position: Vector3; velocity: Vector3; age: number }[] = [];
  readonly #muzzle = new Vector3();

  constructor() {
    const geometry = new BufferGeometry();
    for (const [name, size] of Object.entries({ position: 3, tint: 4, size: 1 })) {
      geometry.setAttribute(name, new BufferAttribute(new Float32Array(size * CAPACITY), size));
    }
    const material = new ShaderMaterial({ vertexShader: VERTEX, fragmentShader: FRAGMENT, uniforms: { height: { value: 1 } }, transparent: true, depthWrite: false });
    this.points = Object.assign(new Points(geometry, material), { frustumCulled: false });
  }

  step(events: readonly HeftEvent[], { bow }: Player, fires: readonly Vector3[], dt: number): void {
    for (const particle of this.#particles) {
      particle.age += dt;
      particle.velocity.y -= particle.look.gravity * dt;
      particle.position.addScaledVector(particle.velocity, dt);
    }
    this.#particles = this.#particles.filter(({ age, look }) => age < look.life);
    events.forEach((event) => this.#react(event));
    fires.forEach((fire) => [FLAME, EMBER].forEach((look) => this.#emit(look, 1, fire)));
    for (let i = 1; bow.drawing && i <= LINE_POINTS; i++) {
      this.#emit(ARC, 1, bow.preview.point((bow.previewTime * i) / LINE_POINTS));
    }
  }

  showBreak({ pieces, crumbs }: BreakReport): void {
    pieces.forEach((piece) => this.#emit(DUST, 1, piece.position));
    crumbs.forEach(({ position, velocity }) => this.#emit(CHIP, 1, position, velocity));
  }

  /** `height` is the picture's, in pixels. */
  draw(height: number): void {
    const { geometry, material } = this.points;
    const { position, tint, size } = geometry.attributes;
    const color = new Color();
    this.#particles.forEach(({ look, position: { x, y, z }, age }, i) => {
      color.set(look.color);
      position.setXYZ(i, x, y, z);
      tint.setXYZW(i, color.r, color.g, color.b, look.opacity * (1 - age / look.life));
      size.setX(i, look.size * MathUtils.lerp(1, look.growth ?? 1, age / look.life));
    });
    position.needsUpdate = tint.needsUpdate = size.needsUpdate = true;
    geometry.setDrawRange(0, this.#particles.length);
    material.uniforms.height.value = height;
  }

  #emit(look: Look, count: number, at: Vector3Like, velocity: Vector3Like = STILL): void {
    for (let i = 0; i < count && this.#particles.length < CAPACITY; i++) {
      const scatter = new Vector3().randomDirection().multiplyScalar(look.scatter * Math.random());
      this.#particles.push({ look, position: new Vector3().copy(at), velocity: scatter.add(velocity), age: 0 });
    }
  }

  #react({ type, point, normal, detail }: HeftEvent): void {
    if (type === "hit") {
      this.#emit(DUST, 3, point, normal);
      this.#emit(CHIP, 6, point, normal);
      this.#emit(SPARK, 5, point, normal);
      for (let i = 1; detail === weaponNumber("gun") && i < LINE_POINTS; i++) {
        this.#emit(TRACER, 1, new Vector3().lerpVectors(this.#muzzle, point, i / LINE_POINTS));
      }
    } else if (type === "shot") {
      this.#emit(FLASH, 3, this.#muzzle.copy(point));
    } else if (type === "glance") {
      this.#emit(SPARK, 12, point, normal);
    } else if (type === "catch") {
      this.#emit(FROST, 16, point);
    } else if (type === "land" || type === "roll" || type === "tear_free") {
      this.#emit(DUST, 6, point);
    }
  }
}
