/** The court cards and the joker, in embroidered shirts. The styles colour each class. */

import { svg } from "../dom.js";

/** @typedef {[paint: string, path: string]} Shape */

/** @type {(x: number, y: number, r: number) => string} */
const dot = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
/** @type {(x: number, y: number, r: number) => string} */
const rhomb = (x, y, r) => `M${x} ${y - r}l${r} ${r}l${-r} ${r}l${-r} ${-r}z`;

/** @type {Shape[]} */
const BODY = [
  ["coat", "M-39 133v-9c0-19 14-27 30-30H9c16 3 30 11 30 30v9z"],
  ["linen", "M-13 95h26l-3 38h-20z"],
  ["gold", "M-13 95l3 38h-4l-4-36.5zM13 95l-3 38h4l4-36.5z"],
  ["ruby", [108, 118, 128].map((y) => rhomb(0, y, 4.5)).join("")],
  ["linen", [-27, 27].flatMap((x) => [rhomb(x, 114, 3), rhomb(x, 124, 3)]).join("")],
  ["shade", "M-7 84H7v11c-3 6-11 6-14 0z"],
];
/** @type {Shape[]} */
const HEAD = [
  ["skin", "M-17 52h34v18c0 27-34 27-34 0z"],
  ["blush", dot(-10.5, 75, 3.2) + dot(10.5, 75, 3.2)],
  ["coal", dot(-7, 67, 1.8) + dot(7, 67, 1.8)],
  ["line", "M-11 62.5q4-2.5 7.5-.5M11 62.5q-4-2.5-7.5-.5M-2 74q2 1.6 4 0"],
];
/** @type {Shape} */
const SMILE = ["line", "M-5 80q5 4.5 10 0"];
const FLOWERS = [
  [-19, 52],
  [-11, 44],
  [0, 41],
  [11, 44],
  [19, 52],
];

/** @type {Record<string, Shape[]>} */
const PORTRAITS = {
  K: [
    ["silver", "M-19 50h38l4 32c-8 6-38 6-46 0z"],
    ...BODY,
    ...HEAD,
    ["silver", "M0 76c-9-3-16 4-15 20 4-9 8-13 15-15 7 2 11 6 15 15C16 80 9 73 0 76"],
    [
      "gold",
      "M-19 55l-4-29 12 12L0 19l11 19 12-12-4 29z" +
        dot(-23, 24, 3) +
        dot(0, 17, 3) +
        dot(23, 24, 3),
    ],
    ["coat", "M-20 49h40v8h-40z" + rhomb(0, 39, 4.5)],
    ["linen", [-14, -7, 0, 7, 14].map((x) => rhomb(x, 53, 2.2)).join("")],
  ],
  Q: [
    ["sky", "M-21 52l-12 46 7-2 8-40zM21 52l12 46-7-2-8-40z"],
    ["gold", "M-18 54l-8 46h7l5-44zM18 54l8 46h-7l-5-44z"],
    ["hair", "M-21 50h42v32c-6 12-36 12-42 0z"],
    ...BODY,
    ...HEAD,
    ["hair", "M-19 46h38v22C14 58 6 58 0 52c-6 6-14 6-19 16z"],
    [
      "ruby",
      "M-4.5 81q2.5-2.5 4.5-1 2-1.5 4.5 1Q0 86-4.5 81" +
        [
          [-9, 96],
          [-5, 99.5],
          [0, 101],
          [5, 99.5],
          [9, 96],
        ]
          .map(([x, y]) => dot(x, y, 2.3))
          .join(""),
    ],
    [
      "leaf",
      "M-6 40q-9-6-5-15 9 4 5 15M6 40q9-6 5-15-9 4-5 15M-16 46q-10-1-10-11 10 0 10 11M16 46q10-1 10-11-10 0-10 11",
    ],
    [
      "ruby",
      FLOWERS.filter((_, n) => n % 2 === 0)
        .map(([x, y]) => dot(x, y, 7.5))
        .join(""),
    ],
    ["gold", FLOWERS.map(([x, y], n) => dot(x, y, n % 2 ? 6 : 2.6)).join("")],
    ["coal", dot(-11, 44, 2.3) + dot(11, 44, 2.3)],
  ],
  J: [
    ["hair", "M-20 50h40v20l-4 4h-32l-4-4z"],
    ...BODY,
    ...HEAD,
    SMILE,
    ["coat", "M-14 38C-8 22 22 24 30 52l-8 3-6-15z"],
    ["gold", dot(27, 57, 4) + "M-8 42C-17 34-15 22-7 14c4 9 4 19-1 28"],
    ["coal", "M-20 42q0-5 5-5h30q5 0 5 5v12q0 3-3 3h-34q-3 0-3-3z"],
    ["gold", rhomb(-8, 46, 4.5)],
  ],
  JK: [
    ...BODY,
    ["gold", "M-24 96l14-6h20l14 6-9 3 1 10-10-6-6 10-6-10-10 6 1-10z"],
    ...HEAD,
    ["linen", "M-8 79H8c-2 9-14 9-16 0"],
    ["ruby", dot(0, 73, 3.2) + "M-10 54C-10 36-2 22 12 20 6 30 10 42 10 54z"],
    ["leaf", "M-19 56c-2-6-8-8-14-3 0-20 26-22 33 3z"],
    ["sky", "M19 56c2-6 8-8 14-3 0-20-26-22-33 3z"],
    ["gold", "M-19 52h38v6h-38z" + dot(-33, 57, 3.6) + dot(33, 57, 3.6) + dot(15, 19, 3.6)],
  ],
};

/**
 * A figure that stands on the card's bottom edge.
 * @param {string} rank
 * @param {number} x
 * @param {number} scale
 */
export function portrait(rank, x, scale) {
  const shapes = PORTRAITS[rank].map(([paint, d]) => svg("path", { class: paint, d }));
  return svg("g", { transform: `translate(${x} 140) scale(${scale}) translate(0 -133)` }, shapes);
}
