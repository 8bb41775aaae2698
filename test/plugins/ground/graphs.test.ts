import { expect, test } from 'vitest';
import { catalogWith } from '../../../src/built-ins.ts';
import { Simulation } from '../../../src/core/simulation.ts';
import { Graphs } from '../../../src/plugins/navigation/graphs.ts';

const OWN_RADIUS = 0.5;

/** Which of some radii still have their graph, after each was asked for in turn and grew to `kept`. */
function stillKept(radii: number[], kept: number): number[] {
  const graphs = new Graphs(Simulation.create({}, catalogWith()).config.terrain, 0, [OWN_RADIUS]);
  const of = (radius: number) => graphs.of(radius, { revision: 0, barriers: [] });
  const first = radii.map((radius) => Object.assign(of(radius), { kept }));
  // The newest first, because asking for one that has gone pushes out another.
  return first.toReversed().flatMap((graph) => (of(graph.radius) === graph ? [graph.radius] : []));
}

test('beside the graphs that creatures need, those of eight radii are kept, or of two if they are large', () => {
  const radii = [OWN_RADIUS, 1, 2, 3, 4, 5, 6, 7, 8, 9];
  expect(stillKept(radii, 100)).toEqual([9, 8, 7, 6, 5, 4, 3, 2, OWN_RADIUS]);
  expect(stillKept(radii, 200_000)).toEqual([9, 8, OWN_RADIUS]);
});
