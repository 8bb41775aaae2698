import type { Route } from '../route.ts';
import type { RouteContext } from './context.ts';
import { creatureRoutes } from './creatures.ts';
import { historyRoutes } from './history.ts';
import { readingRoutes } from './reads.ts';
import { serverRoutes } from './server.ts';
import { steppingRoutes } from './stepping.ts';
import { worldRoutes } from './worlds.ts';

/** Routes that belong together: a tag of the OpenAPI document. */
export interface RouteGroup {
  readonly name: string;
  readonly description: string;
  readonly routes: readonly Route[];
}

export function routesOf(context: RouteContext): RouteGroup[] {
  return [
    { name: 'Worlds', description: 'Create, run, change and delete worlds.', routes: worldRoutes(context) },
    { name: 'Stepping', description: 'Send commands, and advance paused worlds.', routes: steppingRoutes(context) },
    { name: 'Creatures', description: 'List, add, change and remove creatures.', routes: creatureRoutes(context) },
    { name: 'Readings', description: 'Look at a world. No reading changes it.', routes: readingRoutes(context) },
    { name: 'History', description: 'Save, restore, fork and rewind worlds.', routes: historyRoutes(context) },
    { name: 'Server', description: 'What this server offers.', routes: serverRoutes(context) },
  ];
}
