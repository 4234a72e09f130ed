// The ribbon behind the axe, in flight and in a swing.
import { poseGrip, transformPoint } from "heft-3d";
import type { Hero } from "heft-3d/three";
import { BufferAttribute, BufferGeometry, Color, DoubleSide, Mesh, MeshBasicMaterial, Vector3 } from "three";

const SECTIONS = 24; // a step each
const FLIGHT_LIFE = 0.38; // s
const SWING_LIFE = 0.14;
const FLIGHT_WIDTH = 0.2; // m to each side
const BLADE = { y: 0.58, z: -0.15 }; // m from the grip: the middle of what a swing sweeps
const BLADE_TIP = { y: 0.78, z: -0.2 };
const CORE = new Color(0xb8ecff);
const RIM = new Color(0x147cff);

interface Section {
  centre: Vector3;
  /** From the centre to one rim. */
  side: Vector3;
  /** From 1 when it is made, to 0. */
  left: number;
  life: number;
}

export class Trail {
  readonly mesh: Mesh;
  /** The newest first. */
  #sections: Section[] = [];

  constructor() {
    const geometry = new BufferGeometry();
    geometry.setAttribute("position", new BufferAttribute(new Float32Array(9 * SECTIONS), 3));
    geometry.setAttribute("color", new BufferAttribute(new Float32Array(12 * SECTIONS), 4));
    // A section is a rim, the centre and the other rim.
    geometry.setIndex(Array.from({ length: SECTIONS - 1 }, (_, i) => [0, 1, 3, 1, 4, 3, 1, 2, 4, 2, 5, 4].map((corner) => 3 * i + corner)).flat());
    const material = new MeshBasicMaterial({ vertexColors: true, transparent: true, depthWrite: false, side: DoubleSide, toneMapped: false });
    this.mesh = Object.assign(new Mesh(geometry, material), { frustumCulled: false });
  }

  step({ player, figure }: Hero, dt: number): void {
    const { axe, previous, melee, camera } = player;
    this.#sections.forEach((section) => (section.left -= dt / section.life));
    this.#sections = this.#sections.filter(({ left }) => left > 0).slice(0, SECTIONS - 1);
    if ((axe.state === "flying" || axe.state === "returning") && !axe.dropped) {
      const centre = new Vector3().copy(axe.centre);
      const side = new Vector3().subVectors(centre, camera.eye).cross(new Vector3().subVectors(centre, previous.axe.centre));
      this.#add(centre, side.setLength(FLIGHT_WIDTH), FLIGHT_LIFE);
    } else if (figure && axe.state === "held" && (melee.phase === "striking" || axe.action === "swing")) {
      const grip = poseGrip(figure.animator.rig, figure.animator.pose, "right");
      const centre = new Vector3().copy(transformPoint(grip, BLADE));
      this.#add(centre, new Vector3().subVectors(transformPoint(grip, BLADE_TIP), centre), SWING_LIFE);
    }
  }

  draw(): void {
    const { geometry } = this.mesh;
    const { position, color } = geometry.attributes;
    const point = new Vector3();
    this.#sections.forEach(({ centre, side, left }, i) => {
      [RIM, CORE, RIM].forEach(({ r, g, b }, k) => {
        const { x, y, z } = point.copy(centre).addScaledVector(side, (k - 1) * (0.3 + 0.7 * left));
        position.setXYZ(3 * i + k, x, y, z);
        color.setXYZW(3 * i + k, r, g, b, i === 0 ? 0 : Math.sqrt(left) * (k === 1 ? 1 : 0.55));
      });
    });
    position.needsUpdate = color.needsUpdate = true;
    geometry.setDrawRange(0, 12 * Math.max(0, this.#sections.length - 1));
  }

  #add(centre: Vector3, side: Vector3, life: number): void {
    if (this.#sections[0]?.life !== life) {
      this.#sections = [];
    }
    this.#sections.unshift({ centre, side, life, left: 1 });
  }
}
