// Every def in one object, with its fields by name and the table that describes them.
import * as c from "../generated/bindings.js";
import { check, heap, HeftError, putText, readAddress, readText, reserveZeroed, wasm, withScratch } from "./module.js";
import { put, readAll, type Init } from "./struct.js";
import { list } from "./values.js";

/** A row of the table, with angles in degrees. */
export interface TuningField {
  /** As in "motor.run_speed". */
  name: string;
  kind: c.FieldKind;
  unit: string;
  meaning: string;
  minimum: number;
  maximum: number;
  /** The names of a choice's values. */
  choices: string[];
}

/** The Activity bit of the ability with this index. */
export function ownActivity(index: number): bigint {
  return 1n << BigInt(32 + index);
}

/** Names one of a player's weapons. `index` is 0 for the tuning's own, and from 1 for the loadout's. */
export function weaponNumber(kind: c.Weapon, index = 0): number {
  return c.namesWeapon.number(kind) + 16 * index;
}

function fieldName(section: number, field: number): string {
  return `${readText(c.Section.$read(heap(), section).name)}.${readText(c.Field.$read(heap(), field).name)}`;
}

let table: readonly TuningField[] | undefined;

function readTable(): TuningField[] {
  const rows: TuningField[] = [];
  for (let i = 0, at; (at = wasm.heft_tuning_section(i, 0)) !== 0; i++) {
    const section = c.Section.$read(heap(), at);
    for (const { name, kind, unit, meaning, minimum, maximum, choices } of readAll(c.Field, section.fields, section.fieldCount)) {
      const names = list(choices ? maximum + 1 : 0, (k) => readText(readAddress(choices + 4 * k)));
      const fullName = `${readText(section.name)}.${readText(name)}`;
      rows.push({ name: fullName, kind, unit: readText(unit), meaning: readText(meaning), minimum, maximum, choices: names });
    }
  }
  return rows;
}

function findField(name: string): TuningField {
  const field = Tuning.fields.find((candidate) => candidate.name === name);
  if (!field) {
    throw new HeftError("index", `no tuning field is named "${name}": see Tuning.fields`);
  }
  return field;
}

/** Members are in radians, as in `tuning.camera.fieldOfView`. `get` and `set` use degrees, as tuning files do. */
export class Tuning extends c.TuningData {
  constructor(preset: c.Preset = "action") {
    super(c.tuningPreset(preset));
  }

  static get fields(): readonly TuningField[] {
    return (table ??= readTable());
  }

  get(name: string): number {
    return withScratch(() => {
      const value = reserveZeroed(8);
      check(wasm.heft_tuning_get(put(c.TuningData, this), putText(findField(name).name), value), name);
      return heap().getFloat64(value, true);
    });
  }

  /** A switch also takes a boolean, and a choice its name. Throws for a value out of range. */
  set(name: string, value: number | boolean | string): this {
    const { choices, minimum, maximum } = findField(name);
    const number = typeof value === "string" ? choices.indexOf(value) : Number(value);
    if (typeof value === "string" && number < 0) {
      throw new HeftError("range", `${name} takes ${choices.join(", ") || "a number"}, not "${value}"`);
    }
    return withScratch(() => {
      const at = put(c.TuningData, this);
      check(wasm.heft_tuning_set(at, putText(name), number), `${name} = ${value} (${minimum} to ${maximum})`);
      return this.$take(at);
    });
  }

  /** Gives a Player an action of your own. Returns its Activity bit, for other rules and for `player.activities()`. */
  addAbility(ability: Init<c.Ability>): bigint {
    const { abilities } = this;
    if (abilities.count >= c.MAX_ABILITIES) {
      throw new HeftError("limit", `a tuning has at most ${c.MAX_ABILITIES} abilities`);
    }
    abilities.items[abilities.count].copy(new c.Ability(ability));
    return ownActivity(abilities.count++);
  }

  /** Throws if a field is out of range, and names it. */
  check(): void {
    withScratch(() => {
      const culprit = reserveZeroed(8);
      const status = wasm.heft_tuning_check(put(c.TuningData, this), culprit, culprit + 4);
      check(status, readAddress(culprit + 4) ? fieldName(readAddress(culprit), readAddress(culprit + 4)) : undefined);
    });
  }
}
