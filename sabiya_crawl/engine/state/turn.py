"""One request's turn at a site, kept through the ledger and the locks that `pacer` describes."""

import asyncio
import math
import os
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Self

from sabiya_crawl.engine.rules.pace import Ledger
from sabiya_crawl.engine.state.files import is_locked
from sabiya_crawl.engine.state.ledger_file import LedgerFile
from sabiya_crawl.engine.state.pacer import Pacer, Sleep, now
from sabiya_crawl.policy.outcomes import Postponed

# The gap is promised at the site, and one request may travel slower than the next.
_TRAVEL_MARGIN = 0.01
# A late answer may mean a late arrival, so the gap runs from the answer, up to this long after
# sending. The first request after a quiet spell may also have waited for the site to wake up.
_LATE_MARGIN, _WAKING_MARGIN = 0.015, 0.1
# Connecting starts this long before a request is due, so that a handshake costs no time. Where the
# last request needed none, waking early would only cost CPU.
_LEAD, _NO_HANDSHAKE = 0.15, 0.01
_POLL = 0.02
# A waiting request that has not looked in for this long beyond its nap loses its place in line.
_GRACE = 0.5
# A request that is signed and connected waits no longer than this. Its signature and permission age.
_LONGEST_LAST_WAIT = 10


class TurnLost(Exception):
    """A pause began after this request was admitted. Nothing was sent, and it starts again from the top."""


class Turn:
    """One request's way to a site: admitted, cleared to depart, sent, answered, closed."""

    def __init__(self, pacer: Pacer, site: str, is_poll: bool, release_seat: Callable[[], None]) -> None:
        self._pacer, self._site, self._is_poll = pacer, site, is_poll
        self._pace = pacer.bot.pace
        self._release_seat: Callable[[], None] | None = release_seat
        self._id = f"{os.getpid()}-{id(self)}"
        self._file: LedgerFile | None = None
        self._slot: int | None = None
        self._gate: int | None = None
        self._changes: list[Callable[[Ledger], None]] = []
        self.sent_at: float | None = None
        # Whether the site's gap was widened by a back-off when this request left.
        self.backed_off = False
        # The gap that it kept.
        self.gap = self._pace.gap
        self._is_unsettled = self._after_quiet = False
        self._admitted_at = 0.0

    @classmethod
    async def take(cls, pacer: Pacer, site: str, is_poll: bool) -> Self:
        """Wait for a free slot and, nearly, for the gap. The caller closes the turn."""
        seats = pacer.seats(site)
        await seats.acquire()
        turn = cls(pacer, site, is_poll, seats.release)
        try:
            await turn._admit()
        except BaseException:
            await turn.close()
            raise
        return turn

    async def _admit(self) -> None:
        pacer, site = self._pacer, self._site
        lead = 0 if self._pace.gap_follows_end or site in pacer.quick_to_connect else _LEAD
        rest = (pacer.resting_until.get(site) or 0) - lead - time.monotonic()
        if rest > 0 and site not in pacer.stopped:
            await asyncio.sleep(rest)
        while True:
            with await self._ledger() as ledger:
                wait = self._wait(ledger) - lead
                if (nap := self._own_wait() - lead) > 0:
                    ledger.line.pop(self._id, None)  # Other jobs need not wait with us.
                else:
                    nap = self._stand_in_line(ledger, wait, lead)
            if self._slot is not None:
                self._admitted_at = time.monotonic()
                return
            await asyncio.sleep(nap)

    def _stand_in_line(self, ledger: Ledger, wait: float, lead: float) -> float:
        """Take a slot if it is our turn. Returns how long to sleep before the next look."""
        if next(iter(ledger.line), self._id) == self._id:
            if wait <= 0:
                self._take_slot()
            nap = wait if wait > 0 else _POLL
        else:  # The request in front has yet to leave, and a gap follows it.
            nap = max(wait, -lead) + self._pace.gap + _TRAVEL_MARGIN + _POLL / 10
        # Whoever holds a site's only slot needs no place in its line.
        if self._slot is None or not self._pace.gap_follows_end:
            ledger.line[self._id] = time.monotonic() + nap + lead + _GRACE
        return nap

    def _own_wait(self) -> float:
        own = self._pacer.restraints.get(self._site)
        return own.until - time.monotonic() if own else 0

    async def depart(self, can_send: Callable[[], bool], sleep: Sleep) -> bool:
        """The last wait, once connected. False if `can_send` says that the connection did not last."""
        if not self._pace.gap_follows_end:
            quick, took = self._pacer.quick_to_connect, time.monotonic() - self._admitted_at
            (quick.add if took < _NO_HANDSHAKE else quick.discard)(self._site)
        while True:
            with await self._ledger(sleep) as ledger:
                if not can_send():
                    return False
                wait = max(self._wait(ledger), self._own_wait())
                if wait > max(_LONGEST_LAST_WAIT, self._pace.gap + _WAKING_MARGIN):
                    raise TurnLost
                if wait <= 0 and self._take_gate():
                    if not self._pace.backs_off:
                        self._note_gap(ledger)
                    self._after_quiet = time.monotonic() - ledger.last > 2 * self._pace.gap
                    self.backed_off = ledger.backoff > 0
                    ledger.unsettled = self._is_unsettled = True
                    ledger.line.pop(self._id, None)
                    if self._pace.daily_requests:
                        ledger.spend(self._is_poll, now())
                    return True
                nap = wait if wait > 0 else _POLL
                if self._id in ledger.line:
                    ledger.line[self._id] = time.monotonic() + nap + _GRACE
            await sleep(nap)

    def _note_gap(self, ledger: Ledger) -> None:
        self.gap = ledger.asked_gap(self._pace, self._pacer.bot.name, now())
        if own := self._pacer.restraints.get(self._site):
            self.gap = max(self.gap, own.gap)
            own.until = time.monotonic() + own.gap + _WAKING_MARGIN

    async def sent(self) -> None:
        self.sent_at = time.monotonic()
        if not self._pace.gap_follows_end:
            await self._settle(self.sent_at + _TRAVEL_MARGIN)

    def amend(self, change: Callable[[Ledger], None]) -> None:
        """Have `answered` make this change to the ledger, or `close` if that is cut short."""
        self._changes.append(change)

    async def answered(self) -> None:
        took = time.monotonic() - (self.sent_at or 0)
        if self.sent_at and took > _TRAVEL_MARGIN and not self._pace.gap_follows_end:
            moment = self.sent_at + min(took, _WAKING_MARGIN if self._after_quiet else _LATE_MARGIN)
            self.amend(lambda ledger: ledger.advance(moment, now()))
        if self._changes:
            with await self._ledger() as ledger:
                self._make_changes(ledger)

    async def close(self) -> None:
        release_seat, self._release_seat = self._release_seat, None
        if release_seat is None:
            return
        try:
            if self._is_unsettled or self._changes or (self._file and self.sent_at is None):
                # A connection that failed counts too: its site saw the attempt.
                moment = -math.inf if self._slot is None else time.monotonic() + _TRAVEL_MARGIN
                with suppress(Postponed):  # Left unsettled, the ledger starts its gap when it is next read.
                    await self._settle(moment)
        finally:
            for descriptor in (self._gate, self._slot):
                if descriptor is not None:
                    os.close(descriptor)
            if self._file:
                self._file.close()
            self._gate = self._slot = self._file = None
            release_seat()

    def _ledger(self, sleep: Sleep = asyncio.sleep) -> Awaitable[LedgerFile]:
        self._file = self._file or self._pacer.open_ledger(self._site)
        return self._pacer.locked(self._file, self._site, sleep)

    def _take_gate(self) -> bool:
        if not self._pace.gap_follows_end:
            self._gate = self._pacer.try_lock(self._site, "gate")
        return self._pace.gap_follows_end or self._gate is not None

    def _gate_is_free(self) -> bool:
        if self._pace.gap_follows_end and self._slot is not None:
            return True
        return not is_locked(self._pacer.path(self._site, "slot-0" if self._pace.gap_follows_end else "gate"))

    def _take_slot(self) -> None:
        for number in range(self._pace.concurrency):
            if self._slot is None:
                self._slot = self._pacer.try_lock(self._site, f"slot-{number}")

    def _make_changes(self, ledger: Ledger) -> None:
        while self._changes:
            self._changes.pop(0)(ledger)

    async def _settle(self, moment: float) -> None:
        with await self._ledger() as ledger:
            self._make_changes(ledger)
            ledger.advance(moment, now())
            ledger.line.pop(self._id, None)
            if self._gate is not None:
                os.close(self._gate)
                self._gate = None
            if self._is_unsettled:
                ledger.unsettled = self._is_unsettled = False
                rest = -math.inf if ledger.line else ledger.last + self._pace.gap
                self._pacer.resting_until.put(self._site, rest)

    def _wait(self, ledger: Ledger) -> float:
        if error := self._pacer.halted or self._pacer.stopped.get(self._site):
            raise Postponed(error.reason, error.detail, self._site, math.inf)
        moment = now()
        if ledger.unsettled and self._gate_is_free():
            # Its holder was killed, at some moment before this one.
            ledger.advance(moment.monotonic + _TRAVEL_MARGIN, moment)
            ledger.unsettled = False
        if ledger.line:
            longest = moment.monotonic + self._pace.patience + 2 * (self._pace.gap + _GRACE)
            ledger.line = {key: end for key, end in ledger.line.items() if moment.monotonic < end < longest}
        wait = ledger.wait(self._pace, self._pacer.bot.name, self._is_poll, moment)
        # An operator's own, longer gap is always waited out.
        if wait.seconds > max(self._pace.patience, self._pace.gap) + _WAKING_MARGIN:
            length = f", {math.ceil(wait.seconds)} s to wait" if wait.seconds < math.inf else ""
            raise Postponed(wait.reason, f"{self._site}: {wait.cause}{length}", self._site, wait.seconds)
        return wait.seconds
