/** Card faces, on a canvas of 100 by 140. Ranks are strokes, so they look alike on every device. */

import { svg } from "../dom.js";
import { t } from "../words.js";
import { portrait } from "./portraits.js";

/** @typedef {"full" | "small" | "corner"} Size */

/** @type {Record<string, string>} */
const RANKS = {
  A: "M0 22 7 0l7 22M2.6 15h8.8",
  2: "M1 5.5C1.5-1.8 13-1.8 13 6c0 5-8 9-12 16h12.5",
  3: "M1.5.3h11L6 9c9.5-.5 9.5 13 .5 13C4 22 2 21 .8 19",
  4: "M10.5 22V0L0 16h14.5",
  5: "M12.5.3H3L2 10c6-3.5 11.5-.5 11.5 5C13.5 23 4 24 .8 19",
  6: "M10 0C5 3 .7 9 .7 15.5a6.4 6.5 0 1 0 12.8 0 6.4 6.5 0 1 0-12.8 0",
  7: "M.5.3h13L5 22",
  8: "M7 10A5.2 5 0 1 0 7 0a5.2 5 0 1 0 0 10 6.4 6 0 1 0 0 12 6.4 6 0 1 0 0-12",
  9: "M4 22c5-3 9.3-9 9.3-15.5a6.4 6.5 0 1 0-12.8 0 6.4 6.5 0 1 0 12.8 0",
  T: "M-3 2.5 0 0v22M11.5 0C4.5 0 4.5 22 11.5 22s7-22 0-22",
  J: "M5 .3h7V16c0 8-11 8-11 .5",
  Q: "M7 0C-3 0-3 22 7 22S17 0 7 0M8 16l7 8",
  K: "M1.5 0v22M13 0 1.5 13.5m4-4L14 22",
};

/** Each is 20 across, about the origin. @type {Record<string, string>} */
const SUITS = {
  S: "M0-10.5C3-6 9.5-3 9.5 2.3c0 5-6 6.3-8.5 2.5.2 2.7 1 4.2 2.7 5.7h-7.4C-2 9-1.2 7.5-1 4.8c-2.5 3.8-8.5 2.5-8.5-2.5C-9.5-3-3-6 0-10.5",
  H: "M0 10C-3 5-10 1-10-4.2-10-10.5-2-11.5 0-5.3 2-11.5 10-10.5 10-4.2 10 1 3 5 0 10",
  D: "M0-11Q3.6-5 8.5 0 3.6 5 0 11-3.6 5-8.5 0-3.6-5 0-11",
  C: "M-2.6-1.7a4.8 4.8 0 1 1 5.2 0A4.8 4.8 0 1 1 1 4.6c.2 3 1 4.4 2.7 5.9h-7.4C-2 9-1.2 7.6-1 4.6a4.8 4.8 0 1 1-1.6-6.3",
};

/** For each number, the heights of its pairs of pips, and of those down the middle. */
/** @type {Record<string, [number[], number[]]>} */
const PIPS = {
  2: [[], [36, 104]],
  3: [[], [36, 70, 104]],
  4: [[36, 104], []],
  5: [[36, 104], [70]],
  6: [[36, 70, 104], []],
  7: [[34, 70, 106], [52]],
  8: [
    [34, 70, 106],
    [52, 88],
  ],
  9: [[28, 56, 84, 112], [70]],
  T: [
    [30, 59, 81, 110],
    [44.5, 95.5],
  ],
};

const JOKER = "JK";
const STAR = "M0-10 2.9-3.8 9.5-3.1 4.6 1.5 5.9 8.1 0 4.8-5.9 8.1-4.6 1.5-9.5-3.1-2.9-3.8Z";

/** @param {string} face */
const isStandard = (face) => /^[2-9TJQKA][SHDC]$/.test(face);

/**
 * @param {string} shape
 * @param {number} x
 * @param {number} y
 * @param {number} scale
 */
function at(shape, x, y, scale, inked = false) {
  const transform = `translate(${x} ${y}) scale(${scale})`;
  return svg("path", { d: shape, transform, class: inked ? "rank" : null });
}

/**
 * A small card has a large rank and suit in place of pips, and in a fan they stand together in its
 * corner. A variant's own face is drawn as its text.
 * @param {string} face
 * @param {Size} size
 * @param {string} [colour] The variant's own, by name.
 */
export function drawFace(face, size, colour = undefined) {
  const [rank, suit] = face;
  const red = face === JOKER || (isStandard(face) && "HD".includes(suit));
  const art =
    face === JOKER ? joker(size !== "full") : isStandard(face) ? standard(rank, suit, size) : own(face);
  return svg(
    "svg",
    {
      viewBox: "0 0 100 140",
      class: colour ? `face tinted ${colour}` : red ? "face red" : "face",
      "aria-hidden": true,
    },
    art,
  );
}

/**
 * @param {string} rank
 * @param {string} suit
 * @param {Size} fit
 */
function standard(rank, suit, fit) {
  const court = "JQK".includes(rank);
  if (fit !== "full") {
    const picture = court ? portrait(rank, 52, 0.8) : at(SUITS[suit], 50, 98, 2.8);
    if (fit === "corner")
      return [picture, at(RANKS[rank], rank === "T" ? 12 : 11, 8, 1.45, true), at(SUITS[suit], 55, 24, 1.3)];
    return [
      picture,
      at(RANKS[rank], rank === "T" ? 16 : 12, 11, 1.6, true),
      at(SUITS[suit], 78, 24, 1.3),
    ];
  }
  const index = () => [at(RANKS[rank], 8.5, 9, 0.95, true), at(SUITS[suit], 15, 42, 0.68)];
  if (court) return [portrait(rank, 55, 1), ...index()];
  const turned = (/** @type {SVGElement[]} */ parts) =>
    svg("g", { transform: "rotate(180 50 70)" }, parts);
  if (rank === "A") {
    const wreath = svg("path", { d: "M50 31 82 70 50 109 18 70Z", class: "wreath" });
    return [...index(), turned(index()), wreath, at(SUITS[suit], 50, 70, 1.85)];
  }
  const [pairs, middle] = PIPS[rank];
  const size = pairs.length + middle.length > 3 ? 0.84 : pairs.length ? 0.98 : 1.25;
  const pips = [
    ...pairs.flatMap((y) => [
      [37.5, y],
      [62.5, y],
    ]),
    ...middle.map((y) => [50, y]),
  ].map(([x, y]) =>
    y > 70 ? turned([at(SUITS[suit], x, 140 - y, size)]) : at(SUITS[suit], x, y, size),
  );
  return [...index(), turned(index()), ...pips];
}

/** @param {boolean} small */
function joker(small) {
  return [portrait(JOKER, 53, 1), small ? at(STAR, 21, 21, 1.7) : at(STAR, 16, 18, 1.15)];
}

/** @param {string} face */
function own(face) {
  const { length } = [...face];
  const text = (
    /** @type {number} */ x,
    /** @type {number} */ y,
    /** @type {number} */ size,
    anchor = "middle",
  ) =>
    svg(
      "text",
      { x, y, "font-size": size, "text-anchor": anchor, "dominant-baseline": "central" },
      face,
    );
  return [
    svg("path", { d: "M50 34 92 80 50 126 8 80Z", class: "wreath" }),
    text(8, 19, Math.min(24, 120 / length), "start"),
    text(50, 80, Math.min(46, 110 / length)),
  ];
}

/**
 * What a screen reader says for a card.
 * @param {string | null} face
 */
export function cardName(face) {
  if (face === null) return t("face down");
  if (!face) return t("empty");
  if (face === JOKER) return t("joker");
  if (!isStandard(face)) return face;
  const rank =
    { A: t("ace"), T: "10", J: t("jack"), Q: t("queen"), K: t("king") }[face[0]] ?? face[0];
  if (face[1] === "S") return t("{rank} of spades", { rank });
  if (face[1] === "H") return t("{rank} of hearts", { rank });
  return face[1] === "D" ? t("{rank} of diamonds", { rank }) : t("{rank} of clubs", { rank });
}
