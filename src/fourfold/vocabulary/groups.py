"""`s.by("region")` on a page: a scenario for each group."""

from collections.abc import Callable, Iterator

from fourfold.analysis.groups import Groups
from fourfold.metrics.scenario import Scenario
from fourfold.problems import Mistake, nearest
from fourfold.vocabulary.comparison import Named
from fourfold.vocabulary.metric import metric_key
from fourfold.vocabulary.values import Value


class GroupsView[V: Named]:
    """Loops, indexes and counts as a list of scenarios does. Each one's `title` is its group's name."""

    hidden_from_pages = ("groups", "locale")

    def __init__(self, overall: V, groups: Groups, view_of: Callable[[str, Scenario], V]) -> None:
        self.overall, self.groups, self.locale = overall, groups, overall.locale
        self.origin = f"{overall.origin}.by({groups.column})"
        self._views = {name: view_of(name, scenario) for name, scenario in groups.scenarios.items()}

    def __iter__(self) -> Iterator[V]:
        return iter(self._views.values())

    def __len__(self) -> int:
        return len(self._views)

    def __getitem__(self, position: int) -> V:
        return self.group(position) if isinstance(position, str) else list(self)[position]

    def group(self, name: object) -> V:
        if str(name) not in self._views:
            raise Mistake(f"'{self.groups.column}' has no group '{name}'", nearest(str(name), self._views))
        return self._views[str(name)]

    def worse(self, metric: str | None = None) -> list[V]:
        """The groups that do worse than the rest beyond chance, in this metric or in any that is tested."""
        names = (
            weak.name for weak in self.groups.weak if metric is None or weak.key == metric_key(metric, self.locale)
        )
        return [self._views[name] for name in dict.fromkeys(names)]

    def mean(self, metric: str) -> Value:
        return Value(self.groups.mean(metric_key(metric, self.locale)), self.locale, f"{self.origin}.mean({metric})")

    def std(self, metric: str) -> Value:
        return Value(
            self.groups.standard_deviation(metric_key(metric, self.locale)), self.locale, f"{self.origin}.std({metric})"
        )
