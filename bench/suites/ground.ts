// Paths and crowds, beside Recast and Detour. Given Moving AI `.map` files, it tries their tasks instead.
import { compareCrowds, SCENES } from '../ground/crowds.ts';
import { maze, movingAi } from '../ground/maps.ts';
import { comparePaths } from '../ground/paths.ts';
import { wanderInTown } from '../ground/town.ts';

const files = process.argv.slice(2).filter((argument) => argument.endsWith('.map'));
const tables =
  files.length > 0
    ? files.map((file) => comparePaths(movingAi(file)))
    : [comparePaths(maze(512, 32, 200)), ...SCENES.map(compareCrowds), wanderInTown()];
console.log(tables.join('\n\n'));
