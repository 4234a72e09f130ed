// The reticle, the marks of a lock, a hold and the thrown axe, the rounds left, and the damage that an enemy takes.
import { BodyFlag, damageRoll, Damage, randomSeed, type HeftEvent } from "heft-3d";
import type { Hero } from "heft-3d/three";
import { Vector3, type Camera, type Vector3Like } from "three";
import { element } from "./page.js";

function pin(mark: HTMLElement, point: Vector3Like, camera: Camera, isShown = true): void {
  const { x, y, z } = new Vector3().copy(point).project(camera);
  mark.hidden = !isShown || Math.abs(z) > 1; // behind the camera
  mark.style.left = `${50 + 50 * x}%`;
  mark.style.top = `${50 - 50 * y}%`;
}

export class Hud {
  readonly #random = randomSeed(1);

  showHits(events: readonly HeftEvent[], { player }: Hero, camera: Camera): void {
    for (const { blow, point } of events.filter(({ type, flags }) => type === "hit" && flags & BodyFlag.character)) {
      const damage = new Damage();
      damageRoll(player.tuning.stats, {}, blow, this.#random, damage);
      const number = element("numbers").appendChild(document.createElement("span"));
      number.textContent = `${Math.round(damage.health)}${damage.critical ? "!" : ""}`;
      number.onanimationend = () => number.remove();
      pin(number, point, camera);
    }
  }

  draw({ player, view }: Hero, camera: Camera): void {
    const { axe, bow, climb, gun, tuning } = player;
    element("reticle").style.opacity = String(view.reticle);
    element("reticle").style.scale = String(1 - 0.5 * bow.charge);
    pin(element("lock"), player.camera.lockPoint, camera, player.camera.lock !== 0);
    pin(element("hold"), climb.nextHold.point, camera, climb.hasNextHold);
    pin(element("axe"), axe.centre, camera, axe.state === "stuck");
    const rounds = gun.reloading ? "Reloading" : `${tuning.gun.magazine - gun.spent} / ${tuning.gun.magazine}`;
    element("ammo").textContent = player.stance === "gun" && tuning.gun.magazine > 0 ? rounds : "";
  }
}
