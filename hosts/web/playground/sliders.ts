// A slider for every field of the tuning, made from the library's own table.
import { Tuning, type Preset, type TuningField } from "heft-3d";
import { element } from "./page.js";

const STEPS = 1000;
// A range can be a hundred times its usual value, so a slider is finer at its low end.
const CURVE = 3;

function slider(tuning: Tuning, { name, kind, unit, meaning, minimum, maximum, choices }: TuningField): HTMLElement {
  const [label, input, output] = [document.createElement("label"), document.createElement("input"), document.createElement("output")];
  const isWhole = kind !== "number" && kind !== "angle";
  const curve = minimum < 0 || kind === "choice" || kind === "switch" ? 1 : CURVE;
  const steps = curve === 1 && isWhole ? maximum - minimum : STEPS;
  const show = () => {
    const value = tuning.get(name);
    output.value = (kind === "switch" ? ["off", "on"] : choices)[value] ?? `${Number(value.toPrecision(3))} ${unit}`;
  };
  const share = Math.max(0, (tuning.get(name) - minimum) / (maximum - minimum));
  Object.assign(input, { type: "range", name, min: 0, max: steps, value: steps * share ** (1 / curve) });
  input.oninput = () => {
    const value = Math.min(maximum, minimum + (maximum - minimum) * (input.valueAsNumber / steps) ** curve);
    tuning.set(name, isWhole ? Math.round(value) : value);
    show();
  };
  show();
  label.title = meaning;
  label.append(name.split(".")[1].replaceAll("_", " "), input, output);
  return label;
}

export function showSliders(tuning: Tuning): void {
  const [preset, section] = [element<HTMLSelectElement>("preset"), element<HTMLSelectElement>("section")];
  const fill = () => {
    const fields = Tuning.fields.filter(({ name }) => name.startsWith(`${section.value}.`));
    element("later").hidden = section.value !== "structure";
    element("sliders").replaceChildren(...fields.map((field) => slider(tuning, field)));
  };
  new Set(Tuning.fields.map(({ name }) => name.split(".")[0])).forEach((name) => section.add(new Option(name, name, false, name === "motor")));
  section.onchange = fill;
  preset.onchange = () => {
    tuning.copy(new Tuning(preset.value as Preset));
    fill();
  };
  preset.selectedIndex = 0; // a browser may bring back the last visit's
  fill();
}
