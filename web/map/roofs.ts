import { addCircle, strokeShape, TAU, writeLabel, type Pen } from '../art/paint.ts';
import { rounded } from '../wording.ts';
import type { Setting } from '../world/setting.ts';
import { touches, type Camera } from './camera.ts';

/** On the screen, in pixels of radius. */
const SLATS_FROM = 6;
const LABEL_FROM = 34;

/** Ceilings, as pergolas through which the creatures below still show. One to crawl under is darker. */
export function drawRoofs(pen: Pen, camera: Camera, setting: Setting): void {
  const area = camera.area();
  for (const ceiling of setting.terrain.ceilings) {
    if (!touches(area, ceiling, ceiling.radius)) continue;
    const [x, y, radius] = [camera.screenX(ceiling.x), camera.screenY(ceiling.z), ceiling.radius * camera.scale];
    const isCrawlway = ceiling.clearance < (setting.number('stance', 'crouchingHeight') ?? 0);
    const [dark, light] = isCrawlway ? ['#5f4530', '#8c6846'] : ['#946a3e', '#d9ae72'];
    const rim = new Path2D();
    addCircle(rim, x, y, radius);
    if (radius >= SLATS_FROM) {
      const slats = slatsOf(x, y, radius, Math.min(isCrawlway ? 9 : 7, Math.round(radius / 4.5)));
      pen.globalAlpha = 0.8;
      strokeShape(pen, dark, Math.max(2.4, radius * 0.06), slats);
      strokeShape(pen, light, Math.max(1.4, radius * 0.04), slats);
      pen.globalAlpha = 1;
    }
    strokeShape(pen, dark, Math.max(2, radius * 0.1), rim);
    strokeShape(pen, light, radius * 0.055, rim);
    if (radius >= LABEL_FROM)
      writeLabel(pen, `ceiling ${rounded(ceiling.clearance, 0.1)}`, x, y + radius + 4, 12, dark);
  }
}

function slatsOf(x: number, y: number, radius: number, count: number): Path2D {
  const path = new Path2D();
  for (let n = 0; n < count; n++) {
    const spread = Math.acos((2 * (n + 1)) / (count + 1) - 1);
    const [from, to] = [TAU / 8 - spread, TAU / 8 + spread];
    path.moveTo(x + radius * Math.cos(from), y + radius * Math.sin(from));
    path.lineTo(x + radius * Math.cos(to), y + radius * Math.sin(to));
  }
  return path;
}
