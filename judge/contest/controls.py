"""What the organiser does to a contest's times, and how that outlasts a reading of its file."""

from msgspec import structs

from judge.contest.records import StoredContest
from judge.model import InputError, msg
from judge.model.contest import Contest

_TIMES = "start", "end", "freeze"
_NOT_IN_THE_FILE = "extra_seconds", "private_scoreboard", "shows_approaches"


def after_reading(stored: StoredContest | None, read: Contest, now: float) -> Contest:
    """The file's settings. A time that was set on the site holds until the file changes it."""
    if stored is None:
        return read
    before, last_read = stored.contest, stored.as_read or stored.contest
    contest = structs.replace(read, **{key: getattr(before, key) for key in _NOT_IN_THE_FILE})
    same = (key for key in _TIMES if getattr(read, key) == getattr(last_read, key))
    mixed = structs.replace(contest, **{key: getattr(before, key) for key in same})
    if mixed.start is None or mixed.end is None or mixed.start < mixed.end:
        contest = mixed
    if _keeps_freeze(before, contest, now):
        return structs.replace(contest, freeze=before.freeze)
    return contest


def _keeps_freeze(before: Contest, after: Contest, now: float) -> bool:
    """One that has begun stays, unless the contest is held anew or left open for good."""
    if before.freeze is None or now < before.freeze:
        return False
    is_held_anew = after.start is not None and after.start > before.freeze
    return not is_held_anew and not (before.has_ended(now) and after.end is None)


def started(contest: Contest, now: float, keep_length: bool) -> Contest:
    if contest.start is None or contest.has_started(now):
        raise InputError(msg("The contest has started already."))
    moved = _with_end_moved(contest, now - contest.start, now) if keep_length else contest
    return structs.replace(moved, start=now)


def extended(contest: Contest, now: float, seconds: float) -> Contest:
    """From its end; or from now, if it is over or has no end."""
    if contest.end is None:
        return structs.replace(contest, end=max(now, contest.start or now) + seconds)
    behind = now - contest.end if contest.has_ended(now) else 0
    return _with_end_moved(contest, behind + seconds, now)


def _with_end_moved(contest: Contest, seconds: float, now: float) -> Contest:
    """A freeze that has yet to begin moves with it."""
    end, freeze = contest.end, contest.freeze
    freeze = freeze + seconds if freeze is not None and now < freeze else freeze
    return structs.replace(contest, end=None if end is None else end + seconds, freeze=freeze)


def ended(contest: Contest, now: float) -> Contest:
    """Those with more time still get it, unless it is only they who are left."""
    if not contest.has_started(now) or contest.has_ended(now):
        raise InputError(msg("The contest is not running."))
    if contest.end is None or now < contest.end:
        freeze = contest.freeze if contest.is_frozen(now) else None
        return structs.replace(contest, end=now, freeze=freeze)
    used = now - contest.end
    extra = {account: min(seconds, used) for account, seconds in contest.extra_seconds.items()}
    return structs.replace(contest, extra_seconds=extra)


def frozen(contest: Contest, now: float) -> Contest:
    if not contest.has_started(now) or contest.has_ended(now):
        raise InputError(msg("The contest is not running."))
    return contest if contest.is_frozen(now) else structs.replace(contest, freeze=now)


def with_extra_time(contest: Contest, now: float, account: int, seconds: float) -> Contest:
    """Time that has been used is not taken back, as its submissions were acknowledged."""
    if contest.end is None:
        raise InputError(msg("The contest has no end."))
    used = min(contest.extra_seconds.get(account, 0), now - contest.end)
    extra = contest.extra_seconds | {account: max(seconds, used)}
    return structs.replace(contest, extra_seconds={k: each for k, each in extra.items() if each})
