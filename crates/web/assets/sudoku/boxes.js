// The boxes that a grid can have.
/** @import { Boxes, Shape } from './protocol.js' */

/**
 * The usual ones come first: the squarest, and wider than high. Boxes of one row, which add no rule, come last.
 * @param {number} size
 * @returns {Boxes[]}
 */
export function boxesFor(size) {
  const heights = Array.from({ length: size - 1 }, (_, index) => index + 1).filter((height) => size % height === 0);
  return heights.sort((one, other) => one + size / one - other - size / other || one - other).map((height) => [height, size / height]);
}

/** @param {Shape} shape */
export const boxesOf = ({ size, boxes, jigsaw }) => (jigsaw ? null : boxes ?? boxesFor(size)[0]);

/** @param {Boxes} boxes */
export const describeBoxes = ([height, width]) => (height === 1 || width === 1 ? 'None' : `${height} high, ${width} wide`);
