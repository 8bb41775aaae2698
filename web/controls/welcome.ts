import { byId } from '../dom.ts';
import { browserStorage } from '../world/storage.ts';

/** The list of things to try. It stays until it is dismissed, and the menu brings it back. */
export function mountWelcome(): void {
  const welcome = byId('welcome');
  welcome.hidden = browserStorage.get<boolean>('welcomed') ?? false;
  byId('dismiss-welcome').onclick = () => {
    browserStorage.set('welcomed', true);
    welcome.hidden = true;
    byId('map').focus();
  };
  byId('show-welcome').onclick = () => {
    byId('let-go').click();
    byId<HTMLInputElement>('tab-watch').checked = true;
    welcome.hidden = false;
    welcome.scrollIntoView({ block: 'nearest' });
  };
}
