"""95% intervals. The games of one deal share their cards, so the deal is the unit of chance."""

import math

from attrs import define

Interval = tuple[float, float]


@define
class Ratio:
    """A sum over a count, such as points a round, where each deal adds to both."""

    deals: int = 0
    total: float = 0
    count: float = 0
    _squares: tuple[float, float, float] = (0, 0, 0)

    def add(self, total: float, count: float) -> None:
        self.deals, self.total, self.count = self.deals + 1, self.total + total, self.count + count
        tt, tc, cc = self._squares
        self._squares = tt + total * total, tc + total * count, cc + count * count

    @property
    def mean(self) -> float:
        return self.total / self.count

    def interval(self) -> Interval | None:
        """Student's interval, by the delta method. Deals that all agree show no spread to go by."""
        if self.deals < 2 or self._variance() <= 1e-12 * self.mean**2:
            return None
        reach = _student(self.deals - 1) * math.sqrt(self._variance())
        return self.mean - reach, self.mean + reach

    @property
    def reach(self) -> float:
        """How far the interval goes to each side of the mean, or 0 if there is none."""
        return interval[1] - self.mean if (interval := self.interval()) else 0

    def share_interval(self) -> Interval | None:
        """Wilson's interval for a share: it stays within 0 and 1, and a clean sweep has width."""
        if self.deals < 2:
            return None
        share, variance = self.mean, self._variance()
        trials = share * (1 - share) / variance if variance > 1e-15 else self.deals
        doubt = _student(self.deals - 1) ** 2 / trials
        reach = math.sqrt(doubt * share * (1 - share) + doubt**2 / 4)
        middle = share + doubt / 2
        return (middle - reach) / (1 + doubt), (middle + reach) / (1 + doubt)

    def _variance(self) -> float:
        tt, tc, cc = self._squares
        residuals = max(tt - 2 * self.mean * tc + self.mean**2 * cc, 0)
        return residuals * self.deals / (self.deals - 1) / self.count**2


def _student(freedom: int) -> float:
    """The 97.5th percentile of Student's t, to within 0.01."""
    if freedom <= 4:
        return (12.706, 4.303, 3.182, 2.776)[freedom - 1]
    return 1.96 + 2.372 / freedom + 2.823 / freedom**2 + 2.556 / freedom**3
