"""Adds the similar programs to a class report."""

import re
from collections import defaultdict
from collections.abc import Iterator

from msgspec import structs

from judge.contest.similarity.fingerprints import Fingerprints
from judge.contest.similarity.pairs import MIN_TOKENS, similar_pairs
from judge.contest.similarity.tokens import lexed, parsed
from judge.languages.registry import LanguageRegistry
from judge.languages.syntax import grammar_of
from judge.model import msg
from judge.model.problem import Kind
from judge.model.report import ClassReport, Notice, ProblemSummary
from judge.model.result import Result
from judge.model.similarity import SimilarPair, listing

_CODE_BLOCK = re.compile(r"(?ms)^```[^\n]*\n(.*?)^```")


def with_similar(report: ClassReport) -> ClassReport:
    pairs: list[SimilarPair] = []
    notices, languages = list(report.notices), LanguageRegistry()
    for problem in report.problems:
        results = {n: each for n, each in enumerate(report.results) if each.problem == problem.id}
        try:
            pairs += _pairs(problem, results, languages)
        except Exception as error:  # the scores must not be lost over it
            message = msg("its programs could not be compared ({0})", repr(error))
            notices.append(Notice(None, problem.id, message, ungraded=False))
    pairs.sort(key=lambda each: (-each.score, each.results))
    return structs.replace(report, similar=pairs, notices=notices)


def _pairs(
    problem: ProblemSummary, results: dict[int, Result], languages: LanguageRegistry
) -> Iterator[SimilarPair]:
    # By the language's family, as C is handed in as C++ too; then by grammar, or else by language.
    texts: dict[str, dict[tuple[str | None, str], dict[int, str]]] = {}
    for position, result in results.items():
        text = listing(result)
        is_typed = all(name.lower().endswith(".txt") for name in result.sources)
        if is_typed and problem.kind in (Kind.ANSWER, Kind.COMPLETION):
            continue
        if len(re.findall(r"\w+|\S", text)) < MIN_TOKENS:
            continue  # not worth starting the parser for
        known = languages.named(result.language or "") or languages.of_file(min(result.sources))
        grammar = grammar_of(known) if known else None
        if name := grammar or (known.id if known else result.language):
            family = texts.setdefault("c" if name == "cpp" else name, defaultdict(dict))
            family[grammar, name][position] = text
    given = [
        *problem.template.values(),
        *_CODE_BLOCK.findall("\n".join(problem.statement.values())),
    ]
    for family in texts.values():
        programs, template = dict[int, Fingerprints](), set[int]()
        for (grammar, name), own in family.items():
            every = [*own.values(), *given]
            units = parsed(every, grammar) if grammar else lexed(every, name)
            prints = list(map(Fingerprints, every, units))
            programs |= zip(own, prints, strict=False)
            template.update(*(each.hashes for each in prints[len(own) :]))
        yield from similar_pairs(dict(sorted(programs.items())), template)
