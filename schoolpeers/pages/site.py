"""What every section makes its views from."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

from schoolpeers.figures.palette import Palette
from schoolpeers.folder.config import Source
from schoolpeers.release.gate import Shown
from schoolpeers.release.paths import PRELIMINARY
from schoolpeers.views import links
from schoolpeers.views.labels import Labels
from schoolpeers.views.page import File, SiteView

Pages = dict[str, Callable[[], File]]
"""By path. The work goes in the functions, since `serve` calls only the one that is asked for."""
Result = TypeVar("Result")


class Site:
    def __init__(self, shown: Shown, base_url: str = "") -> None:
        self.shown = shown
        self.config = shown.dataset.config
        self.base_url = base_url and base_url.rstrip("/") + "/"
        self.label = Labels(self.config.labels)
        self.sector_names = list(map(self.label.sector, self.config.method.adjusted_sectors))
        """Of the sectors that are compared."""
        self.palette = Palette.of(self.config.site)
        schools = shown.facts.tables.schools
        self.areas = {kind: links.area_paths(kind, schools[kind]) for kind in links.AREA_FOLDERS}
        logo = self.config.site.logo
        self.logo = logo and f"assets/logo{Path(logo).suffix.lower()}"
        publishers = {source.publisher for source in self.config.sources.values()}
        self.sole_publisher = publishers.pop() if len(publishers) == 1 else ""
        """Credited with a figure that names no source."""
        self.shared_work: dict[Callable[[Site], Any], Any] = {}

    def warnings(self) -> list[str]:
        """For each row of a file that names schools, since it travels without its page."""
        preliminary = [f"{PRELIMINARY}."] if self.shown.preview else []
        return preliminary + (["These schools are fictional."] if self.config.fictional else [])

    def sources(self, keys: Iterable[str]) -> list[Source]:
        """Those of these keys that `[sources]` describes, each once."""
        known = self.config.sources
        return [known[key] for key in dict.fromkeys(keys) if key in known]

    def credit(self, *keys: str) -> str:
        """A figure's source line, from these `[sources]`, or else from the folder's first."""
        known = {key: each.publisher for key, each in self.config.sources.items() if each.publisher}
        named = [known[key] for key in keys if key in known] or [*known.values()][:1]
        who = f"{self.config.site.name} analysis" if self.config.site.name else "Analysis"
        return f"{who} of data from {'; '.join(dict.fromkeys(named)) or self.config.name}"

    def view(self) -> SiteView:
        return SiteView(
            folder=self.shown.dataset.folder,
            config=self.config,
            base_url=self.base_url,
            logo=self.logo,
            is_preview=self.shown.preview is not None,
            has_lists=bool(self.shown.lists),
            uses_race=self.shown.model.race,
            warnings=" ".join(self.warnings()),
        )


def once_per_site(work: Callable[[Site], Result]) -> Callable[[Site], Result]:
    """For work that several pages share."""

    def remembered(site: Site) -> Result:
        if work not in site.shared_work:
            site.shared_work[work] = work(site)
        return site.shared_work[work]

    return remembered
