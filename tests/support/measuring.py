"""Whether a table can be read and tapped, by measuring its boxes."""

# A finger needs 44 pixels, and at that width a rank is 15 pixels high.
FAULTS = """() => {
  const found = [];
  const all = (selector) => [...document.querySelectorAll(selector)].filter((e) => e.offsetParent);
  const box = (element) => element.getBoundingClientRect();
  const name = (element) => element.ariaLabel ?? element.textContent;
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const within = (a, b) =>
    Math.min(a.left - b.left, a.top - b.top, b.right - a.right, b.bottom - a.bottom) >= -1;
  const apart = (elements) =>
    elements.forEach((one, n) => elements.slice(0, n).forEach((other) => {
      if (overlap(box(one), box(other))) found.push(`${name(one)} lies on ${name(other)}`);
    }));
  const buttons = ".stage .button:not(.coach *)";
  const title = innerWidth < 1040 ? ".stage > header > div" : ".stage > header .button";
  const labels = ".plate > div, .counter, .caption";
  const words = `${labels}, ${title}, .told, .prompt, ${buttons}`;
  apart(all(`.spot, ${words}`));
  apart(all(`.chip, ${words}`));
  apart(all(".opener"));
  apart(all(".coach, .spot, .plate > div, .actions .button"));

  for (const element of all(`.spot, .chip, ${words}`))
    if (!within(box(element), new DOMRect(0, 0, innerWidth, innerHeight)))
      found.push(`${name(element)} is off the screen`);
  for (const element of all(".told, .prompt, .actions"))
    if (element.scrollHeight > element.clientHeight + 1) found.push(`${name(element)} is cut off`);
  for (const part of all(".plate :is(.who, .who > *, .standing > *)"))
    if (!within(box(part), box(part.closest(".plate > div"))))
      found.push(`${name(part)} sticks out of its plate`);

  const cards = all(".board .card:not(.buried)");
  const corner = ({ style }) => style.left + style.top;
  const cardAt = (spot) => cards.find((card) => corner(card) === corner(spot));
  const enlarges = (spot) => all(".opener").some((opener) => within(box(spot), box(opener)));
  const rivals = all(".spot:not(.live, [data-zone$='/0'])[data-zone*='/']");
  const backs = rivals.filter((spot) => !spot.dataset.slot || !cardAt(spot).dataset.face);
  // A card that is only there to be read may be narrower, and one in a column shows only its top.
  const inColumn = (e) => e.matches(".loose[data-slot]") && e.offsetHeight < e.offsetWidth;
  const read = all(".spot.loose").filter((spot) => !spot.matches(".live") || inColumn(spot));
  for (const spot of read.filter((e) => !backs.includes(e)))
    if (spot.offsetWidth < 20 || spot.offsetHeight < 18) found.push(`${name(spot)} is tiny`);
  const exempt = [...backs, ...read];
  for (const target of all(".spot, .opener, .stage .button").filter((e) => !exempt.includes(e)))
    if (Math.min(target.offsetWidth, target.offsetHeight) < 44)
      if (!(target.matches(".spot") && enlarges(target))) found.push(`${name(target)} is small`);

  // The first stroke of a face is its rank, and the shape after it is its suit.
  for (const spot of all(".spot[data-slot]")) {
    const rank = cardAt(spot).querySelector(".rank");
    for (const mark of rank ? [rank, rank.nextSibling] : [])
      if (!within(box(mark), box(spot)) || all(".chip").some((c) => overlap(box(c), box(mark))))
        found.push(`${name(spot)} is covered`);
  }
  return [...new Set(found)];
}"""


def faults(person):
    person.settle()
    return person.page.evaluate(FAULTS) + person.misfits()
