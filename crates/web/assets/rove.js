// The keyboard's way round a grid, a board of any shape, or round hands of cards.

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * Makes buttons one stop for the Tab key. An arrow goes along a row, or to the nearest column of the next.
 * @param {{button: HTMLElement, column: number}[][]} allRows
 */
export function rove(allRows) {
  const rows = allRows.filter((row) => row.length > 0);
  let stop = rows[0]?.[0].button;
  rows.forEach((row, rowIndex) => row.forEach(({ button, column }, index) => {
    button.tabIndex = button === stop ? 0 : -1;
    button.addEventListener('focus', () => {
      stop.tabIndex = -1;
      stop = button;
      stop.tabIndex = 0;
    });
    button.addEventListener('keydown', (event) => {
      const [right, down] = ARROWS[event.key] ?? [0, 0];
      if (event.defaultPrevented || event.altKey || (!right && !down)) return;
      event.preventDefault();
      const nearest = () => rows[rowIndex + down]?.toSorted((one, other) => Math.abs(one.column - column) - Math.abs(other.column - column))[0];
      (right ? row[index + right] : nearest())?.button.focus();
    });
  }));
}
