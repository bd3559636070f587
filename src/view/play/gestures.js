// From clicks on a picture to a move. Boards and worksheets' forms share it.
import { stampsOf } from "./sheet.js";

/** How far apart the halves of a double click can be, in pixels. */
const SLIP = 12;
let lastClick = { pageX: NaN, pageY: NaN };

/**
 * Ignores the second half of a double click, which would land on the next position. A browser also
 * counts quick taps on two pieces as one, so the place on the page decides.
 * @param {() => void} act @returns {(event: MouseEvent) => void}
 */
export function once(act) {
  return ({ detail, pageX, pageY }) => {
    const isSamePlace = Math.hypot(pageX - lastClick.pageX, pageY - lastClick.pageY) < SLIP;
    lastClick = { pageX, pageY };
    if (detail < 2 || !isSamePlace) act();
  };
}

/** @template M @param {Way<M>[]} ways @param {number[]} spots @returns {Way<M>[]} */
function waysThrough(ways, spots) {
  return ways.filter((way) => spots.every((spot) => way.spots.includes(spot)));
}

/** @template M @param {Way<M>[]} ways @param {number[]} spots @returns {M[]} */
export function movesMadeBy(ways, spots) {
  const whole = waysThrough(ways, spots).filter((way) => way.spots.length === spots.length);
  return [...new Set(whole.map((way) => way.move))];
}

/** The move that these pieces make, once they can mean no other. @template M @param {Way<M>[]} ways @param {number[]} spots @returns {M | undefined} */
export function onlyMove(ways, spots) {
  const possible = new Set(waysThrough(ways, spots).map((way) => way.move));
  return possible.size === 1 ? movesMadeBy(ways, spots)[0] : undefined;
}

/** The pieces that a move takes, or else changes, if `spot` is among them. @param {Stamp[]} stamps @param {Picture} from @param {Picture[]} to @param {number} spot @returns {number[]} */
export function changedBy(stamps, from, to, spot) {
  const [before, after] = [stampsOf(from), to.flatMap(stampsOf)];
  const spotOf = (/** @type {number} */ stamp) => stamps[stamp][1] ?? -1;
  const [keptStamps, keptSpots] = [new Set(after), new Set(after.map(spotOf))];
  const taken = before.map(spotOf).filter((other) => !keptSpots.has(other));
  const changed = before.filter((stamp) => !keptStamps.has(stamp)).map(spotOf);
  return [taken, changed].find((spots) => spots.includes(spot)) ?? [spot];
}

/** Opens the pieces that moves are made on, given those that are chosen so far. @template M @param {import("./sheet.js").Sheet} sheet @param {Way<M>[]} ways @param {number[]} chosen @param {Mover<M>} mover */
export function offerMoves(sheet, ways, chosen, { words, name, changes, choose }) {
  const next = chosen.length > 0 ? waysThrough(ways, chosen).flatMap((way) => way.spots) : [];
  sheet.light(chosen, "chosen");
  sheet.light(
    next.filter((spot) => !chosen.includes(spot)),
    "next",
  );
  for (const spot of new Set(ways.flatMap((way) => way.spots))) {
    const others = next.includes(spot) ? chosen.filter((other) => other !== spot) : [];
    const spots = chosen.includes(spot) ? others : [...others, spot];
    const moves = movesMadeBy(ways, spots);
    const isAll = moves.length > 0 && waysThrough(ways, spots).length === moves.length;
    sheet.open(
      spot,
      isAll ? moves.map(words).join(", or ") : name(spot),
      once(() => choose(spots)),
      () => (isAll ? changes(moves[0], spot) : [spot]),
    );
  }
  requestAnimationFrame(() => sheet.reveal());
}
