/**
 * Card backs: rushnyk ornaments, in red (x) and black (#) cross-stitch on white linen.
 * A chart is the left half, with the middle column. If it stops at the middle row, the rest is
 * its mirror image too.
 */

const CHARTS = {
  rushnyk: `
    x.x.x.x.x.x.x
    .x.x.x.x.x.x.
    #############
    .............
    ...x......##.
    ..xxx.....#..
    .xx.xx..##...
    xx.#.x..#...#
    .xx.x.##...##
    ..xx..#.x...#
    ....##..xx...
    ....#...xxx..
    ..##....xxxx.
    ..#.xxxx.xxx.
    ##...xxxx.xx.
    #.....xxxx.x.
    ...#...xxxx..
    ..###.......#`,
  stars: `
    .....#.#.....
    ..x...#...x..
    .xx...#...xx.
    .x.xx...xx.x.
    ..xx.....xx..
    #...........#
    ..xx.....xx..
    .x.xx...xx.x.
    .xx...#...xx.
    ..x...#...x..
    .....#.#.....
    ...##.x.##...
    .....#.#.....
    ..x...#...x..
    .xx...#...xx.
    .x.xx...xx.x.
    ..xx.....xx..
    #...........#`,
  tree: `
    x.x.x.x.x.x.x
    .x.x.x.x.x.x.
    .............
    ..#.......xx.
    .#.#....x.xx.
    ..#.....xx.x.
    .........xx.#
    ........xx.x.
    ...x....x.xx.
    ..xxx.....xx#
    .xx#xx......#
    ..xxx...##..#
    ...x.#..###.#
    ......#..####
    ...##..#....#
    ..####..#...#
    .........#..#
    .xx.xx....#.#
    .xx.xx.....##
    ...#....xx..#
    .xx.#...xxx.#
    .xx..#...xxx#
    ......#.....#
    ..###..#....#
    ...###..#...#
    .........#..#
    ..x...xxxxxxx
    .x.x...xx.x.x
    ..x.....xx.x.
    .........xx.x
    .#.#.#....xxx
    #.#.#.#.xxxxx
    .............
    .x.x.x.x.x.x.
    x.x.x.x.x.x.x`,
  kalyna: `
    #############
    #............
    #..xx.xx....#
    #..xx.xx...##
    #.......#.#.#
    #.xx.xx..#..#
    #.xx.xx#..#.#
    #.......#..##
    #..xx.#..#..#
    #..xx.##..xx.
    #.....###.xx.
    #.##...##...x
    #.###....xx.x
    #..###...xx..
    #....#.xx..#.
    #.x...#xx.###
    #.xx.....##.x
    #.xxx.####.xx`,
};

const ROWS = 35;

/** @type {<T>(half: T[]) => T[]} */
const mirrored = (half) => [...half, ...half.slice(0, -1).reverse()];

/** @param {string} chart */
function unfolded(chart) {
  const rows = chart.trim().split(/\s+/);
  return (rows.length < ROWS ? mirrored(rows) : rows).map((row) => mirrored([...row]));
}

/**
 * @param {string[][]} rows
 * @param {string} viewBox
 */
function embroidered(rows, viewBox) {
  const thread = (/** @type {string} */ mark, /** @type {string} */ colour) => {
    const crosses = rows.flatMap((row, y) =>
      row.map((cell, x) => (cell === mark ? `M${x + 0.2} ${y + 0.2}l.6.6m0-.6l-.6.6` : "")),
    );
    return `<path d="${crosses.join("")}" stroke="${colour}" stroke-width=".46" stroke-linecap="round"/>`;
  };
  const image = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="${viewBox}">${thread("x", "#c0141f")}${thread("#", "#1c1717")}</svg>`;
  return `url("data:image/svg+xml,${encodeURIComponent(image)}")`;
}

/**
 * A back as a CSS image.
 * @param {string} name
 */
export function backImage(name) {
  const chart = CHARTS[/** @type {keyof CHARTS} */ (name)] ?? CHARTS.rushnyk;
  return embroidered(unfolded(chart), "-1.5 -2.1 28 39.2");
}

/** One repeat of the border that trims the page, as a CSS image. */
export const trimImage = () =>
  embroidered(
    unfolded("#...x\n...x.\n..x.#").map((row) => row.slice(1)),
    "0 0 8 5",
  );
