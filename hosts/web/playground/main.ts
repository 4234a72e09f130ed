// Loads the playground, and runs it while it has the user's attention.
import { init } from "heft-3d";
import { Controls } from "heft-3d/three";
import { Game } from "./game.js";
import { loadBuiltIn } from "./models.js";
import { acceptFiles } from "./own-files.js";
import { element, reasonOf, tell } from "./page.js";
import { showSliders } from "./sliders.js";
import { Stage } from "./stage.js";

const PAD_START = 9;

/** With "?manual" in the address the clock does not step the game: a test does, through `playground`. */
function run(stage: Stage, game: Game, isManual: boolean): void {
  const controls = new Controls(stage.renderer.domElement);
  let [playing, stale, startWasDown, last] = [false, true, false, 0];
  const setPlaying = (value: boolean) => {
    playing = value;
    stale = true;
    element("menu").hidden = playing;
    element("hud").hidden = !playing;
    if (!playing) {
      document.exitPointerLock();
    }
  };
  const play = async () => (await controls.capture()) || tell("The browser kept the mouse. Click again in a moment.");
  const frame = (seconds: number) => {
    try {
      game.hero.update(seconds, controls);
      game.render();
    } catch (error) {
      setPlaying(false);
      tell(`The game has stopped: ${reasonOf(error)}. Choose a preset, or start again.`);
    }
  };

  document.addEventListener("pointerlockchange", () => setPlaying(controls.captured));
  addEventListener("blur", () => setPlaying(false));
  addEventListener("gamepaddisconnected", () => setPlaying(false));
  addEventListener("keydown", () => element("controls").classList.remove("pad"));
  addEventListener("resize", () => (stale = true));
  element("play").onclick = play;
  element("restart").onclick = () => game.start().then(() => (stale = true));
  acceptFiles(game, stage.renderer, () => setPlaying(false));
  showSliders(game.hero.player.tuning);
  setPlaying(false);

  stage.renderer.setAnimationLoop((time) => {
    const pads = navigator.getGamepads?.() ?? [];
    const startIsDown = pads.some((pad) => pad?.buttons[PAD_START]?.pressed);
    if (pads.some((pad) => pad?.buttons.some(({ pressed }) => pressed))) {
      element("controls").classList.add("pad");
    }
    if (startIsDown && !startWasDown) {
      setPlaying(!playing);
    }
    if (!isManual && (playing || stale)) {
      frame(playing ? (time - last) / 1000 : 0);
    }
    [stale, startWasDown, last] = [false, startIsDown, time];
  });
  Object.assign(window, { playground: { game, controls } });
}

async function load(): Promise<void> {
  const stage = new Stage(element("view"));
  const [models] = await Promise.all([loadBuiltIn((share) => (element<HTMLProgressElement>("progress").value = share)), init()]);
  const game = new Game(stage, models);
  await game.start();
  element("loading").hidden = true;
  element("controls").hidden = false;
  run(stage, game, new URLSearchParams(location.search).has("manual"));
}

load().catch((error) => {
  element("status").textContent = `The playground cannot start. ${reasonOf(error)}`;
  element("progress").hidden = true;
});
