"""What the operator has set for a site: a slower rate, another budget, or a block (F3, F6)."""

from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import Connection

from sabiya_crawl.engine.state.pacer import Pacer
from sabiya_crawl.news.store.statements import Records
from sabiya_crawl.news.store.tables import site_limits as table


@dataclass(frozen=True)
class SiteLimits:
    gap: float = 0
    daily_requests: int | None = None
    daily_polls: int | None = None
    blocked: bool = False


_LIMITS = Records(table, lambda row: (row.pop("site"), SiteLimits(**row)))


def stored(db: Connection) -> dict[str, SiteLimits]:
    return dict(_LIMITS.find(db))


def change(db: Connection, pacer: Pacer, site: str, /, **changes: Any) -> SiteLimits:
    limits = replace(stored(db).get(site, SiteLimits()), **changes)
    _LIMITS.remove(db, site)
    _LIMITS.add(db, vars(limits) | {"site": site})
    _apply(pacer, site, limits)
    return limits


def apply(db: Connection, pacer: Pacer) -> dict[str, SiteLimits]:
    """Write each site's limits into its ledger, where they bind each request of each process.

    Writers take turns, so older limits cannot overwrite those that are being set.
    """
    found = stored(db)
    for site, limits in found.items():
        _apply(pacer, site, limits)
    return found


def _apply(pacer: Pacer, site: str, limits: SiteLimits) -> None:
    with pacer.ledger(site) as ledger:
        vars(ledger).update(vars(limits))
