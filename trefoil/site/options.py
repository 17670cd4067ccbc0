"""What a host can choose about a build."""

from typing import NamedTuple

from trefoil.engine.variants import TREFOIL, Variant
from trefoil.site.catalogues import ENGLISH, TITLE, Catalogue


class Options(NamedTuple):
    title: str = TITLE
    issues_url: str = ""
    site_url: str = ""  # with a slash at its end
    language: str = ENGLISH
    game: Variant = TREFOIL
    plain: bool = False
    network_first: bool = False
    extra_catalogues: tuple[Catalogue, ...] = ()  # languages with no file, such as a test's
