// Mouse, keys and pad, as a Hero's input.
import { Button, type Init, type PlayerInput } from "../index.js";
import type { InputSource } from "./hero.js";

const KEYS: Record<string, number> = {
  Space: Button.jump, KeyX: Button.roll, ShiftLeft: Button.sprint, ShiftRight: Button.sprint, KeyC: Button.crouch,
  KeyE: Button.heavy, KeyQ: Button.lock, KeyR: Button.bow, KeyF: Button.gun, KeyT: Button.reload, KeyV: Button.shoulder,
};

const MOUSE_BUTTONS: Record<number, number> = { 0: Button.fire, 1: Button.lock, 2: Button.aim };

const PAD_BUTTONS: Record<number, number> = {
  0: Button.jump, 1: Button.roll, 2: Button.gun, 3: Button.bow, 5: Button.heavy, 6: Button.aim, 7: Button.fire,
  10: Button.sprint, 11: Button.lock, 12: Button.reload, 13: Button.crouch, 14: Button.shoulder,
};

const MOVES: Record<string, [number, number]> = {
  KeyW: [0, 1], KeyS: [0, -1], KeyA: [-1, 0], KeyD: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1], ArrowLeft: [-1, 0], ArrowRight: [1, 0],
};
const DEAD_ZONE = 0.18; // of a stick

/** A stick's reach past the dead zone, over its reach. */
function gain(x: number, y: number): number {
  const reach = Math.hypot(x, y);
  return reach > DEAD_ZONE ? (Math.min(reach, 1) - DEAD_ZONE) / (1 - DEAD_ZONE) / reach : 0;
}

/** A click on the element captures the mouse. Keys and the mouse count only while it is captured. */
export class Controls implements InputSource {
  /** Radians for a pixel of the mouse. */
  sensitivity = 0.0022;
  /** Radians a second with the right stick at its end. */
  padSpeed = 3.2;
  /** Button bits by `KeyboardEvent.code`. Roll is not on Ctrl, since Ctrl+W closes the tab. */
  readonly keys = { ...KEYS };
  /** By `MouseEvent.button`. */
  readonly mouseButtons = { ...MOUSE_BUTTONS };
  /** By their index on a standard pad. */
  readonly padButtons = { ...PAD_BUTTONS };
  readonly turn = { yaw: 0, pitch: 0 };
  readonly #element: HTMLElement;
  readonly #listening = new AbortController();
  /** Button bits, by the key or mouse button that is down. */
  readonly #down = new Map<string | number, number>();
  readonly #input = { move: { x: 0, y: 0 }, look: { yaw: 0, pitch: 0 }, held: 0, pressed: 0 };
  #pressed = 0;
  #padSprints = false;

  constructor(element: HTMLElement) {
    this.#element = element;
    const page = element.ownerDocument;
    const options = { signal: this.#listening.signal };
    element.addEventListener("click", () => this.captured || void this.capture(), options);
    element.addEventListener("contextmenu", (event) => event.preventDefault(), options);
    page.addEventListener("pointerlockchange", () => this.#down.clear(), options);
    page.addEventListener("keydown", (event) => (event.code in this.keys || event.code in MOVES) && this.#press(event, event.code, this.keys[event.code]), options);
    page.addEventListener("keyup", (event) => this.#down.delete(event.code), options);
    page.addEventListener("mousedown", (event) => this.#press(event, event.button, this.mouseButtons[event.button]), options);
    page.addEventListener("mouseup", (event) => this.#down.delete(event.button), options);
    page.addEventListener("mousemove", (event) => this.#look(event), options);
  }

  get captured(): boolean {
    return this.#element.ownerDocument.pointerLockElement === this.#element;
  }

  /** Call it from a click. False if the browser refuses, as it does for a moment after Esc. */
  async capture(): Promise<boolean> {
    try {
      await this.#element.requestPointerLock();
      return true;
    } catch {
      return false;
    }
  }

  read(dt: number): Init<PlayerInput> {
    const input = this.#input;
    input.held = input.move.x = input.move.y = 0;
    for (const [source, bits] of this.#down) {
      input.held |= bits;
      input.move.x += MOVES[source]?.[0] ?? 0;
      input.move.y += MOVES[source]?.[1] ?? 0;
    }
    input.pressed = this.#pressed;
    Object.assign(input.look, this.turn);
    this.#pressed = this.turn.yaw = this.turn.pitch = 0;
    // A page that is not served securely has no pads.
    for (const pad of navigator.getGamepads?.() ?? []) {
      if (pad?.mapping === "standard") {
        this.#readPad(pad, dt);
      }
    }
    return input;
  }

  dispose(): void {
    this.#listening.abort();
  }

  #press(event: Event, source: string | number, bits = 0): void {
    if (this.captured) {
      event.preventDefault();
      this.#pressed |= this.#down.has(source) ? 0 : bits;
      this.#down.set(source, bits);
    }
  }

  #look({ movementX, movementY }: MouseEvent): void {
    if (this.captured) {
      this.turn.yaw -= this.sensitivity * movementX;
      this.turn.pitch -= this.sensitivity * movementY;
    }
  }

  #readPad({ axes: [moveX, moveY, lookX, lookY], buttons }: Gamepad, dt: number): void {
    const input = this.#input;
    const [moving, looking] = [gain(moveX, moveY), gain(lookX, lookY)];
    const held = buttons.reduce((bits, button, i) => (button.pressed ? bits | (this.padButtons[i] ?? 0) : bits), 0);
    // A click of the stick lasts until the stick is let go.
    this.#padSprints = moving > 0 && (this.#padSprints || (held & Button.sprint) !== 0);
    input.held |= held | (this.#padSprints ? Button.sprint : 0);
    input.move.x += moving * moveX;
    input.move.y -= moving * moveY;
    // Squared, for fine aim near the middle.
    const speed = this.padSpeed * dt * looking * looking * Math.hypot(lookX, lookY);
    input.look.yaw -= speed * lookX;
    input.look.pitch -= speed * lookY;
  }
}
