import type { Session } from '../world/session.ts';
import type { Area, Camera } from './camera.ts';

/** Pixels beyond the screen: what must be covered, and what is asked for, so that a small pan asks for nothing. */
const NEEDED_MARGIN = 40;
const ASKED_MARGIN = 160;

function contains(outer: Area, inner: Area): boolean {
  return outer[0] <= inner[0] && outer[1] <= inner[1] && outer[2] >= inner[2] && outer[3] >= inner[3];
}

function sizeOf([minX, minZ, maxX, maxZ]: Area): number {
  return (maxX - minX) * (maxZ - minZ);
}

/** Returns a function for each frame, which keeps the stream's `area` around what the camera sees. */
export function coverView(session: Session, camera: Camera): () => void {
  let covered: Area | undefined;
  session.world.listen(() => (covered = undefined));

  return () => {
    if (session.link.value !== 'open' || !session.setting.value) return;
    const { halfSize } = camera;
    const within = (area: Area): Area => {
      const [minX, minZ, maxX, maxZ] = area.map((edge) => Math.max(-halfSize, Math.min(halfSize, edge)));
      return [minX!, minZ!, maxX!, maxZ!];
    };
    const land: Area = [-halfSize, -halfSize, halfSize, halfSize];
    const asked = within(camera.area(ASKED_MARGIN + camera.scale * 3));
    const isCovered = contains(covered ?? land, within(camera.area(NEEDED_MARGIN + camera.scale * 3)));
    if (isCovered && sizeOf(covered ?? land) <= 1.6 * sizeOf(asked)) return;
    // Viewers of the whole world share their frames on the server.
    const area = (covered = sizeOf(asked) * 1.6 < sizeOf(land) ? asked : undefined);
    session.stream!.subscribe(area ? { area } : {}).catch(() => {
      // The socket was lost first, so the next one has some earlier area.
      covered = [Infinity, Infinity, Infinity, Infinity];
    });
  };
}
