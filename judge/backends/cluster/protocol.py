"""The names and the messages that a sender and a worker share."""

import re
from collections.abc import Iterable

import msgspec
from msgspec import Struct

from judge.languages.registry import Language
from judge.model import Text
from judge.model.policy import Policy
from judge.model.result import Result
from judge.model.submission import Submission
from judge.model.trial import Trial, TrialResult
from judge.storage.cache import digest_of
from judge.version import VERSION

TASK = "judge.submission"
JUDGED = "task-judged"  # the event that a worker sends once it has stored a reply
_PROTOCOL = 5


class Job(Struct, frozen=True):
    problem: str  # the hash of its description
    submission: Submission
    policy: Policy
    judged: Result | None = None  # if this is given, the job is to explain it
    trial: Trial | None = None  # and if this is, to run it once


class Reply(Struct, frozen=True):
    sandbox: str
    result: Result | None = None
    failure: Text = ""  # with neither this nor a result, the worker could not fetch the problem
    trial_result: TrialResult | None = None


def language_tag(language: Language) -> str:
    """Names a language as it is defined here, so that every worker builds and runs it alike."""
    definition = msgspec.json.encode((_PROTOCOL, VERSION, language))
    return f"{re.sub(r'[^A-Za-z0-9]', '_', language.id)}-{digest_of(definition)[:8]}"


def queue_for(tags: Iterable[str]) -> str:
    """Every worker takes the queue for no tags, as a typed answer needs no language."""
    return "judge." + ("+".join(sorted(tags)) or f"text-{_PROTOCOL}-{VERSION}")
