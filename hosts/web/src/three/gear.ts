// Places the models of a player's weapons: in its hands, on its back, and in flight.
import { Group, MathUtils, Vector3, type Object3D } from "three";
import { BodyFlag, poseGrip, poseSocket, Transform, transformBlend, transformMultiply, transformRelative } from "../index.js";
import type { Player, Socket, View } from "../index.js";
import { checkObject, checkOptions } from "./checks.js";
import type { Figure } from "./figure.js";
import { place } from "./geometry.js";

/** Each has its grip at its origin and points along -Z, as `heft export` writes them. An arrow has its tip there. */
export interface GearModels {
  axe?: Object3D;
  /** Bones named top, bottom and nock bend it. */
  bow?: Object3D;
  arrow?: Object3D;
  quiver?: Object3D;
  gun?: Object3D;
}

const INSIDE_HEAD = 0.6; // of the camera's way in, from which the view is first person
const LEAST_OPACITY = 0.35; // below this the character is not drawn
const TIP_BACK = 0.27; // m that a limb's tip comes back, for each m of draw
const TIP_IN = 0.2; // and toward the middle
const SINK = 0.1; // m that a stuck arrow goes in
const CHARACTER_SINK = 0.22;

const hand = new Transform();
const back = new Transform();
const shown = new Transform();
const nock = new Vector3();
const ease = (share: number) => MathUtils.smoothstep(share, 0, 1);

export function showsBody(view: View): boolean {
  return view.firstPerson < INSIDE_HEAD && view.opacity > LEAST_OPACITY;
}

export class Gear {
  readonly group = new Group();
  readonly #models: GearModels;
  /** By their place in the bow's state, and then the nocked one. */
  readonly #arrows: Object3D[] = [];
  readonly #limbs: ({ bone: Object3D; rest: Vector3 } | undefined)[];

  constructor(models: GearModels) {
    checkOptions(models, ["axe", "bow", "arrow", "quiver", "gun"]);
    Object.entries(models).forEach(([name, model]) => model && checkObject(model, `the ${name}`));
    this.#models = models;
    [models.axe, models.bow, models.quiver, models.gun].forEach((model) => model && this.group.add(model));
    models.bow?.traverse((part) => (part.frustumCulled = false));
    this.#limbs = ["top", "bottom", "nock"].map((name) => {
      const bone = models.bow?.getObjectByName(name);
      return bone && { bone, rest: bone.position.clone() };
    });
  }

  /** In first person the figure's arms go to the gun. With no figure, weapons show only where the player itself has them: in use. */
  draw(player: Player, figure: Figure | undefined, view: View, blend: number): void {
    const { axe, bow, quiver, gun } = this.#models;
    const { previous } = player;
    const carry = (model: Object3D, side: "left" | "right", socket: Socket, inHand: number, own: Transform): void => {
      model.visible = showsBody(view) && (figure !== undefined || inHand > 0.5);
      if (figure) {
        const { rig } = figure.retargeter;
        transformBlend(poseSocket(rig, figure.pose, socket, back), poseGrip(rig, figure.pose, side, hand), ease(inHand), shown);
      }
      place(model, figure ? shown : own);
    };
    if (axe && player.axe.state === "held") {
      carry(axe, "right", "axe", 1 - MathUtils.lerp(previous.stowed, player.stowed, blend), player.axe.pose);
      axe.visible &&= !player.tuning.player.noAxe;
    } else if (axe) {
      axe.visible = true;
      place(axe, transformBlend(previous.axe.pose, player.axe.pose, blend, shown));
    }
    if (gun && !showsBody(view) && player.stance === "gun" && !player.tuning.gun.thirdPerson) {
      gun.visible = true;
      place(gun, transformMultiply(view.camera, transformBlend(previous.gun.pose, player.gun.pose, blend, shown), shown));
      if (figure) {
        figure.drawArms(shown);
        figure.model.visible = true;
      }
    } else if (gun) {
      carry(gun, "right", "gun", 2 * player.gun.raised, transformMultiply(view.camera, player.gun.pose, hand));
    }
    if (quiver) {
      carry(quiver, "left", "quiver", 0, hand);
    }
    if (bow) {
      carry(bow, "left", "bow", player.stance === "bow" ? 1 : 0, player.bow.pose);
      this.#bend(bow, player, figure);
    }
    this.#drawArrows(player, blend);
  }

  #arrow(index: number, visible: boolean): Object3D | undefined {
    if (visible && !this.#arrows[index] && this.#models.arrow) {
      this.group.add((this.#arrows[index] = this.#models.arrow.clone()));
    }
    if (this.#arrows[index]) {
      this.#arrows[index].visible = visible;
    }
    return visible ? this.#arrows[index] : undefined;
  }

  /** A drawing hand has the string, however long its arm is. */
  #bend(model: Object3D, { bow, tuning }: Player, figure: Figure | undefined): void {
    nock.set(0, 0, bow.string || tuning.bow.brace);
    if (bow.drawing && figure) {
      const grip = { position: model.position, rotation: model.quaternion };
      const fingers = transformRelative(grip, poseGrip(figure.retargeter.rig, figure.pose, "right", hand), hand).position;
      fingers.z = Math.max(fingers.z, tuning.bow.brace);
      nock.lerp(fingers, ease(5 * bow.drawTime));
    }
    const pull = nock.z - tuning.bow.brace;
    const [top, bottom, string] = this.#limbs;
    top?.bone.position.set(0, -TIP_IN * pull, TIP_BACK * pull).add(top.rest);
    bottom?.bone.position.set(0, TIP_IN * pull, TIP_BACK * pull).add(bottom.rest);
    string?.bone.position.set(nock.x, nock.y, pull).add(string.rest);
    const nocked = this.#arrow(bow.arrows.length, bow.hasNocked && model.visible);
    nocked?.quaternion.copy(model.quaternion);
    nocked?.position.copy(nock).setZ(nock.z - tuning.bow.arrowLength).applyQuaternion(model.quaternion).add(model.position);
  }

  #drawArrows({ bow, previous }: Player, blend: number): void {
    bow.arrows.forEach((now, i) => {
      const model = this.#arrow(i, now.state !== "none");
      if (model) {
        const before = previous.bow.arrows[i];
        place(model, before.serial === now.serial ? transformBlend(before.pose, now.pose, blend, shown) : now.pose);
        if (now.state === "stuck") {
          model.translateZ(now.flags & BodyFlag.character ? -CHARACTER_SINK : -SINK);
        }
      }
    });
  }
}
