import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** A plugin file that its author keeps saving, for a server that watches it. */
export class EditedPlugin {
  readonly id = 'edited';
  readonly path: string;
  #edition = 0;

  constructor(folder: string) {
    this.path = join(folder, 'edited.ts');
    this.edit();
  }

  /** Saves it with another rule, and returns the description by which that can be told. */
  edit(): string {
    const description = `Edition ${++this.#edition}.`;
    this.#save(`import { definePlugin, field, layer, Type } from 'wildtick';
      export default definePlugin(
        {
          name: '${this.id}',
          description: '${description}',
          fields: { notes: field.json(Type.Array(Type.Number()), { initial: [] }) },
          layers: { trodden: layer(field.number(), { cell: 10 }) },
        },
        {
          step({ tick, count, x, z, layers: { trodden } }) {
            if (tick % 30 === 0) for (let i = 0; i < count; i++) trodden.values[trodden.at(x[i], z[i])] += ${this.#edition};
          },
        },
      );`);
    return description;
  }

  /** Saves it half written. */
  spoil(): void {
    this.#save(`export default definePlugin({ name: '${this.id}', // ${this.#edition}`);
  }

  #save(text: string): void {
    writeFileSync(`${this.path}.new`, text);
    renameSync(`${this.path}.new`, this.path);
  }
}
