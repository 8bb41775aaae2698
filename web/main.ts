// Wires the page together. What it knows is in world/; map/ and panel/ show it; play/ and controls/ change it.
import { effect } from '@preact/signals-core';
import { mountNotice } from './controls/notice.ts';
import { mountPlayback } from './controls/playback.ts';
import { mountWorldPicker } from './controls/world-picker.ts';
import { WorldMap } from './map/world-map.ts';
import { followCamera } from './map/view-subscription.ts';
import { mountChart } from './panel/chart.ts';
import { mountCreatureCard } from './panel/creature-card.ts';
import { mountEvents } from './panel/events.ts';
import { mountSpeciesList } from './panel/species-list.ts';
import { mountRules } from './panel/rules.ts';
import { mountPlay } from './play/bindings.ts';
import { readAddress, takeToken, writeAddress } from './world/address.ts';
import { Selection } from './world/selection.ts';
import { Server } from './world/server.ts';
import { Session } from './world/session.ts';

const server = new Server();
const session = new Session(server);
const selection = new Selection(session);
const map = new WorldMap(session, selection);

mountWorldPicker(session);
mountPlayback(session);
mountNotice(session);
mountSpeciesList(session, selection);
mountChart(session);
mountEvents(session, selection);
mountRules(session);
const panByKeys = mountPlay(session, selection, map);
const drawCard = mountCreatureCard(session, selection);
const subscribeToView = followCamera(session, map.camera);

effect(() => {
  const [world, creature] = [session.world.value, selection.id.value];
  document.title = world === undefined ? 'Wildtick' : `${world} · Wildtick`;
  if (world !== undefined) writeAddress({ world, creature });
});

server.access.subscribe((access) => {
  if (access !== 'full' && access !== 'view') return;
  const { world, creature } = readAddress();
  const ids = server.worlds.value.map(({ id }) => id);
  session.open(world ?? (ids.includes('default') ? 'default' : ids[0]));
  // Once the selection has heard of the new world, and with the token that has just been accepted.
  queueMicrotask(() => {
    selection.select(undefined);
    if (session.stream) selection.select(creature, true);
  });
});
void server.enter(takeToken());

let drawnAt = 0;
requestAnimationFrame(function draw(now) {
  requestAnimationFrame(draw);
  panByKeys(now - drawnAt);
  map.draw(now, now - drawnAt);
  drawnAt = now;
  drawCard(now);
  subscribeToView();
});
