// Tells, on every page, when work is not being kept, or when some is kept at another port.

import { downloadAll, hasWork } from './bundle.js';
import { button, element, fill } from './dom.js';
import { keep, recall, unkept } from './storage.js';

/** Keys that hold a convenience, and nobody's work. */
const TRIFLES = /^(token|theme|source|game|genre|queries|ports|sudoku:level|(players|puzzle-order):.*)$/s;

/** Unlike storage, a cookie is shared by all the ports of a host. This one lists those that have work. */
const COOKIE = /(?:^|; )knave-ports=([\d-]*)/;
const MOST_PORTS = 5;

const isWorkUnkept = () => [...unkept].some(([key, json]) => json !== 'null' && !TRIFLES.test(key));

const portsWithWork = () => COOKIE.exec(document.cookie)?.[1].split('-').filter(Boolean) ?? [];

/** @param {boolean} isListed */
function listThisPort(isListed) {
  const ports = portsWithWork().filter((port) => port !== location.port);
  if (isListed) ports.unshift(location.port);
  document.cookie = `knave-ports=${ports.slice(0, MOST_PORTS).join('-')}; path=/; max-age=34560000; samesite=strict`;
}

function otherPorts() {
  const dismissed = recall('ports', /** @type {string[]} */ ([]));
  const ports = portsWithWork().filter((port) => port !== location.port && !dismissed.includes(port));
  if (!location.port || ports.length === 0) return null;
  const banner = element('p', { class: 'banner', role: 'status' },
    `A browser keeps drafts, puzzles and games by address, and those that you have at port ${ports.join(' and ')} are not here. To get them, run `,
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
  let hadWork = /** @type {boolean | null} */ (null);
  const look = () => {
    if (!isWorkUnkept()) {
      full.replaceChildren();
    } else if (!full.firstChild) {
      fill(full, 'The browser has no room to keep your latest work, which will be lost when you leave. ',
        button('Download all your work', downloadAll, { class: 'link' }), ', or make room by discarding earlier drafts or puzzles.');
    }
    // To look reads the whole store, so once there is work it is not done again until the next load.
    if (!location.port || hadWork) return;
    const isListed = hasWork();
    if (isListed !== hadWork) listThisPort(isListed);
    hadWork = isListed;
  };
  main.before(full, otherPorts() ?? '');
  addEventListener('kept', look);
  addEventListener('beforeunload', (event) => isWorkUnkept() && event.preventDefault());
  // As an event, so that a damaged value among the work cannot keep every page from starting.
  dispatchEvent(new Event('kept'));
}
