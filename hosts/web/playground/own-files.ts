// Bring your own: a dropped or chosen file becomes the level, the hero, or something to break.
import type { WebGLRenderer } from "three";
import type { Game } from "./game.js";
import { readModel, savePieces, unload } from "./models.js";
import { element, reasonOf, tell } from "./page.js";

const ROLES: Record<string, string> = { level: "the level", hero: "the hero", prop: "something to break" };

/** Resolves to a key of ROLES, or to nothing if the user thinks better of it. */
function askRole(name: string): Promise<string> {
  const dialog = element<HTMLDialogElement>("use");
  element("file-name").textContent = name;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue)));
}

async function use(file: File, game: Game, renderer: WebGLRenderer): Promise<void> {
  let role = "";
  try {
    tell(`Reading ${file.name}…`);
    const { model, missing } = await readModel(file, renderer);
    const old = game.hero.figure?.model;
    element("message").hidden = true;
    role = await askRole(file.name);
    if (role === "level") {
      await game.start(model);
    } else if (role === "prop") {
      game.level?.addProp(model, game.hero.player);
    } else if (role === "hero" && old) {
      game.hero.setModel(model);
      unload(old);
    } else {
      return;
    }
    const textures = missing.length > 0 ? `It goes without ${missing.join(", ")}, which the file does not hold.` : "";
    tell(`${file.name} is now ${ROLES[role]}. ${textures} ${role === "hero" ? game.hero.figure?.retargeter.warning : ""}`);
  } catch (error) {
    tell(`${file.name} cannot be ${ROLES[role] ?? "used"}: ${reasonOf(error)}`);
  }
}

/** `onChange` is called before a file is read, and after it has been used. */
export function acceptFiles(game: Game, renderer: WebGLRenderer, onChange: () => void): void {
  const input = element<HTMLInputElement>("file");
  const take = async (file: File | undefined) => {
    if (file) {
      onChange();
      await use(file, game, renderer);
      onChange();
    }
    input.value = "";
  };
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    void take(event.dataTransfer?.files[0]);
  });
  input.onchange = () => take(input.files?.[0]);
  element("choose").onclick = () => input.click();
  element("save").onclick = () => {
    const pieces = game.level?.destruction.pieces ?? [];
    if (pieces.length === 0) {
      tell("There are no pieces to save: break something first.");
    } else {
      savePieces(pieces).catch((error) => tell(`The pieces cannot be saved: ${reasonOf(error)}`));
    }
  };
}
