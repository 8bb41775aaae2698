// Wires the page together. What it knows is in world/. map/, panel/ and compare/ show it; play/, edit/ and controls/ change it.
import { mountCompareBar } from './compare/compare-bar.ts';
import { Comparison } from './compare/comparison.ts';
import { dropStrayClicks } from './controls/clicks.ts';
import { mountFiles } from './controls/files.ts';
import { mountHistory } from './controls/history.ts';
import { mountNotice } from './controls/notice.ts';
import { mountPlayback } from './controls/playback.ts';
import { Timeline } from './controls/timeline.ts';
import { mountWelcome } from './controls/welcome.ts';
import { mountWorldPicker } from './controls/world-picker.ts';
import { Editor } from './edit/editor.ts';
import { Stage } from './map/stage.ts';
import { followCamera } from './map/view-subscription.ts';
import { mountChart } from './panel/chart.ts';
import { mountCreatureCard } from './panel/creature-card.ts';
import { mountEvents } from './panel/events.ts';
import { mountRules } from './panel/rules.ts';
import { mountSpeciesList } from './panel/species-list.ts';
import { mountTrends } from './panel/trends.ts';
import { mountPlay } from './play/bindings.ts';
import { InputController } from './play/input-controller.ts';
import { takeToken } from './world/address.ts';
import { Router } from './world/router.ts';
import { Selection } from './world/selection.ts';
import { Server } from './world/server.ts';
import { Session } from './world/session.ts';

const server = new Server();
const session = new Session(server);
const selection = new Selection(session);
const comparison = new Comparison(session);
const router = new Router(session, selection, comparison);
const timeline = new Timeline(session, comparison);
const stage = new Stage(selection, comparison, timeline);
const editor = new Editor(session, stage);
const input = new InputController(session, selection);

dropStrayClicks();
mountWorldPicker(session, router);
mountFiles(session, router);
mountPlayback(session, comparison);
mountHistory(session, comparison, timeline, router, input);
mountCompareBar(comparison, selection);
mountNotice(session, comparison);
mountWelcome();
mountSpeciesList(session, selection);
mountChart(session, comparison);
mountTrends(comparison);
mountEvents(session, selection);
mountRules(session, selection);
const panByKeys = mountPlay({ session, selection, stage, editor, timeline }, input);
const drawCard = mountCreatureCard(session, selection);
const subscribers = [session, comparison.original].map((side) => followCamera(side, stage, comparison));

void server.enter(takeToken());

let drawnAt = 0;
requestAnimationFrame(function draw(now) {
  requestAnimationFrame(draw);
  panByKeys(now - drawnAt);
  stage.draw(now, now - drawnAt);
  drawnAt = now;
  drawCard(now);
  for (const subscribe of subscribers) subscribe();
});
