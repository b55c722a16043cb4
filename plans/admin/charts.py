"""The measures of planning, drawn as bar charts."""

from dataclasses import dataclass

from plans.admin.statistics import Series

WIDTH, HEIGHT = 360, 100


@dataclass(frozen=True)
class Bar:
    x: float
    y: float
    width: float
    height: float
    title: str


@dataclass(frozen=True)
class Chart:
    series: Series

    @property
    def overall(self) -> str:
        return "No data" if self.series.overall is None else self.series.measure.show(self.series.overall)

    @property
    def top(self) -> str:
        return self.series.measure.show(self._highest)

    @property
    def bars(self) -> list[Bar]:
        step, bars = WIDTH / len(self.series.days), []
        for place, (date, value) in enumerate(self.series.days):
            if value is not None:
                # A day at zero gets a sliver, to tell it from a day with no plans.
                height = max(1.0, HEIGHT * value / self._highest)
                title = f"{date:%d %b}: {self.series.measure.show(value)}"
                bars.append(Bar(place * step, HEIGHT - height, step * 0.8, height, title))
        return bars

    @property
    def _highest(self) -> float:
        return max((value or 0 for _, value in self.series.days), default=0) or 1
