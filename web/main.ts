// Wires the page together. What it knows is in world/; map/ and panel/ show it; play/ and controls/ change it.
import { mountNotice } from './controls/notice.ts';
import { mountTransport } from './controls/playback.ts';
import { mountWorlds } from './controls/world-picker.ts';
import { WorldMap } from './map/world-map.ts';
import { coverView } from './map/view-subscription.ts';
import { mountChart } from './panel/chart.ts';
import { mountCreature } from './panel/creature-card.ts';
import { mountEvents } from './panel/events.ts';
import { mountRoster } from './panel/species-list.ts';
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

mountWorlds(session);
mountTransport(session);
mountNotice(session);
mountRoster(session, selection);
mountChart(session);
mountEvents(session, selection);
mountRules(session);
const panByKeys = mountPlay(session, selection, map);
const drawCreature = mountCreature(session, selection);
const subscribeToView = coverView(session, map.camera);

session.world.listen((world) => {
  writeAddress({ world });
  document.title = world === undefined ? 'Wildtick' : `${world} · Wildtick`;
});
selection.id.listen((creature) => writeAddress({ creature }));

server.access.listen((access) => {
  if (access !== 'full' && access !== 'view') return;
  const { world, creature } = readAddress();
  const ids = server.worlds.value.map(({ id }) => id);
  session.open(world ?? (ids.includes('default') ? 'default' : ids[0]));
  if (session.stream) selection.select(creature, true);
});
void server.enter(takeToken());

let drawnAt = 0;
requestAnimationFrame(function draw(now) {
  requestAnimationFrame(draw);
  panByKeys(now - drawnAt);
  map.draw(now, now - drawnAt);
  drawnAt = now;
  drawCreature(now);
  subscribeToView();
});
