// Narrows the map's stream to what it draws: the visible area, and some of the fields.
import { computed } from '@preact/signals-core';
import type { View } from 'wildtick/client';
import type { Session } from '../world/session.ts';
import type { Comparison } from '../compare/comparison.ts';
import type { Area } from './camera.ts';
import type { Stage } from './stage.ts';
import { CORE_FIELDS, PLUGIN_FIELDS } from './creature-columns.ts';

/** Pixels beyond the screen: what must be covered, and what is asked for, so that a small pan asks for nothing. */
const NEEDED_MARGIN = 40;
const ASKED_MARGIN = 160;
/** World units beyond those, from which a creature or its sign may reach into sight. */
const CREATURE_MARGIN = 3;
/** An area is replaced once it is this many times larger than the one that would be asked for. */
const MAX_EXCESS = 1.6;
/** Frames a second. The shared clock waits for each step's frames, so they must not be held back. */
const COMPARED_RATE = 120;

function contains(outer: Area, inner: Area): boolean {
  return outer[0] <= inner[0] && outer[1] <= inner[1] && outer[2] >= inner[2] && outer[3] >= inner[3];
}

function sizeOf([minX, minZ, maxX, maxZ]: Area): number {
  return (maxX - minX) * (maxZ - minZ);
}

/** All of a subscription but its area. A filter may name only what the world has. */
function viewOf(session: Session, { layers: picker, showsOverlay }: Stage, isCompared: boolean): View {
  const { plugins } = session;
  const layers = session.layers.map(({ name }) => name).filter((name) => name === picker.shown.value?.name);
  const shown = layers.length > 0 ? { layers } : {};
  // A creature can differ in any field, and anywhere.
  const reports = plugins.filter(({ reports }) => Object.keys(reports).length > 0).map(({ name }) => name);
  if (isCompared) return { ...shown, ...(reports.length > 0 && { reports }), rate: COMPARED_RATE };
  const declared = plugins.flatMap(({ fields }) => fields.map(({ name }) => name));
  const wanted = [...PLUGIN_FIELDS, ...(showsOverlay.value ? ['stance.eyeHeight'] : [])];
  return { ...shown, fields: [...CORE_FIELDS, ...wanted.filter((name) => declared.includes(name))] };
}

/** Returns a function for each frame, which subscribes anew when the camera or the plugins call for it. */
export function followCamera(session: Session, stage: Stage, comparison: Comparison): () => void {
  const { camera } = stage;
  const view = computed(() => JSON.stringify(viewOf(session, stage, comparison.isOn.value)));
  /** The last subscription. Without an area it has the whole world. */
  let last: { view: string; area: Area | undefined } | undefined;
  session.connection.subscribe(() => (last = undefined));

  const landWithin = (pixels: number): Area => {
    const { halfSize, scale } = camera;
    const edges = camera
      .area(pixels + CREATURE_MARGIN * scale)
      .map((edge) => Math.max(-halfSize, Math.min(halfSize, edge)));
    return [edges[0]!, edges[1]!, edges[2]!, edges[3]!];
  };

  return () => {
    if (session.connection.value !== 'open' || !session.config.value) return;
    const land = landWithin(Infinity);
    // A player's view is small already.
    const asked = comparison.isOn.value || session.server.player ? land : landWithin(ASKED_MARGIN);
    const covered = last?.area ?? land;
    const fits = contains(covered, landWithin(NEEDED_MARGIN)) && sizeOf(covered) <= MAX_EXCESS * sizeOf(asked);
    if (fits && last?.view === view.value) return;
    // Viewers of the whole world share their frames on the server.
    const area = MAX_EXCESS * sizeOf(asked) < sizeOf(land) ? asked : undefined;
    last = { view: view.value, area };
    // It fails only if the socket was lost or the plugins changed, and either leads to a new subscription.
    session.stream!.subscribe({ ...(JSON.parse(view.value) as View), ...(area && { area }) }).catch(() => {});
  };
}
