/** Line icons, on a canvas of 24 by 24. */

import { svg } from "../dom.js";

const ICONS = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  close: "M6 6l12 12M18 6 6 18",
  menu: "M4 7h16M4 12h16M4 17h16",
  plus: "M12 5v14M5 12h14",
  check: "M5 12.5l4.5 4.5L19 7.5",
  dash: "M7 12h10",
  play: "M8 5.5v13l11-6.5z",
  pause: "M8.5 5.5v13M15.5 5.5v13",
  home: "M4 11.5 12 4l8 7.5M6.5 10v10h11V10",
  rules:
    "M12 6.5C10 5 7 4.5 3.5 5v13.5C7 18 10 18.5 12 20c2-1.5 5-2 8.5-1.5V5C17 4.5 14 5 12 6.5V20",
  score: "M4 5h16v14H4zM4 10h16M4 14.5h16M10 5v14",
  hint: "M9 17c0-2.5-3-3.5-3-7.5a6 6 0 0 1 12 0c0 4-3 5-3 7.5zM10 20.5h4",
  settings: "M4 7h8m4 0h4M4 17h4m4 0h8M14 4.5v5M10 14.5v5",
  friends:
    "M9 11.5a3.5 3.5 0 1 0 0-7 3.5 3.5 0 0 0 0 7M2.5 20c0-7 13-7 13 0M16 4.7a3.5 3.5 0 0 1 0 6.6M18 15c2 .7 3.5 2.4 3.5 5",
  bot: "M7 8h10a3 3 0 0 1 3 3v5a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3v-5a3 3 0 0 1 3-3M12 8V4.5M9 12.5v1.5M15 12.5v1.5",
  history: "M4.5 9A8 8 0 1 1 4 13M4 4.5V9h4.5M12 8v4.5l3 2",
  chart: "M4 4v16h16M8 15l4-5 3 3 5-6",
  cards: "M10 4h9v14h-9zM7 7l-3.5 1 3.5 13 7-1.8",
  shield: "M12 3l7.5 3v6c0 4.5-3.5 7.5-7.5 9-4-1.5-7.5-4.5-7.5-9V6zM9 12l2.2 2.2L15.5 10",
  flag: "M7 21V3.5l11 4.5-11 4.5",
  phone:
    "M8 3h8a1.5 1.5 0 0 1 1.5 1.5v15A1.5 1.5 0 0 1 16 21H8a1.5 1.5 0 0 1-1.5-1.5v-15A1.5 1.5 0 0 1 8 3M11 17.5h2",
  eye: "M2.5 12C7 3.5 17 3.5 21.5 12 17 20.5 7 20.5 2.5 12M12 14.5a2.5 2.5 0 1 0 0-5 2.5 2.5 0 0 0 0 5",
  download: "M12 4v11M7.5 11l4.5 4.5 4.5-4.5M5 20h14",
  trophy:
    "M7.5 4h9v5.5a4.5 4.5 0 0 1-9 0zM7.5 6H4c0 3 1 5 4 5.5M16.5 6H20c0 3-1 5-4 5.5M12 14v6M8.5 20h7",
  heart: "M12 20.5C9 17 3 13.5 3 8.8 3 4 10 3 12 8c2-5 9-4 9 .8 0 4.7-6 8.2-9 11.7",
  coin: "M12 21.5a9.5 9.5 0 1 0 0-19 9.5 9.5 0 0 0 0 19M12 7l4 5-4 5-4-5z",
};

/** @typedef {keyof ICONS} Icon */

/** @param {Icon} name */
export const icon = (name) =>
  svg(
    "svg",
    { viewBox: "0 0 24 24", class: `icon icon-${name}`, "aria-hidden": true },
    svg("path", { d: ICONS[name] }),
  );
