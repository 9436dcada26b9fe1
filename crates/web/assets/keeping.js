// Tells, on every page, when work is not being kept, or when drafts are kept at another port.

import { downloadDrafts } from './bundle.js';
import { button, element, fill } from './dom.js';
import { sources } from './sources.js';
import { keep, recall, unkept } from './storage.js';

/** Keys that hold a convenience, and nobody's work. */
const TRIFLES = ['token', 'theme', 'source', 'game', 'queries', 'ports'];

/** Unlike storage, a cookie is shared by all the ports of a host. This one lists those that have drafts. */
const COOKIE = /(?:^|; )knave-ports=([\d-]*)/;
const MOST_PORTS = 5;

const isWorkUnkept = () => [...unkept].some(([key, json]) => json !== 'null' && !TRIFLES.includes(key));

const portsWithDrafts = () => COOKIE.exec(document.cookie)?.[1].split('-').filter(Boolean) ?? [];

/** @param {boolean} hasDrafts */
function listThisPort(hasDrafts) {
  const ports = portsWithDrafts().filter((port) => port !== location.port);
  if (hasDrafts) ports.unshift(location.port);
  document.cookie = `knave-ports=${ports.slice(0, MOST_PORTS).join('-')}; path=/; max-age=34560000; samesite=strict`;
}

function otherPorts() {
  const dismissed = recall('ports', /** @type {string[]} */ ([]));
  const ports = portsWithDrafts().filter((port) => port !== location.port && !dismissed.includes(port));
  if (!location.port || ports.length === 0) return null;
  const banner = element('p', { class: 'banner', role: 'status' },
    `A browser keeps drafts by address, and those that you made at port ${ports.join(' and ')} are not here. To get them, run `,
    element('code', {}, `knave web --port ${ports[0]}`),
    '. There, Download all in the editor gives a file to open here. ',
    button('Dismiss', () => {
      keep('ports', [...dismissed, ...ports]);
      banner.remove();
    }, { class: 'link' }));
  return banner;
}

/** @param {Element} main The notices go above it. */
export function watchKeeping(main) {
  const full = element('p', { class: 'banner', role: 'alert' });
  let hadDrafts = /** @type {boolean | null} */ (null);
  const look = () => {
    if (!isWorkUnkept()) {
      full.replaceChildren();
    } else if (!full.firstChild) {
      fill(full, 'The browser has no room to keep your latest work, which will be lost when you leave. ',
        button('Download all drafts', downloadDrafts, { class: 'link' }), ', or make room by discarding some in the editor.');
    }
    const hasDrafts = [...sources.values()].some(({ isEdited }) => isEdited);
    if (location.port && hasDrafts !== hadDrafts) listThisPort(hasDrafts);
    hadDrafts = hasDrafts;
  };
  main.before(full, otherPorts() ?? '');
  addEventListener('kept', look);
  addEventListener('beforeunload', (event) => isWorkUnkept() && event.preventDefault());
  look();
}
