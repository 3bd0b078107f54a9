"""The audit: a problem's sanity checks, time margin and mutation test together."""

import time
from collections.abc import Sequence

from msgspec import structs

from judge.grading.machine import Context
from judge.model import InputError, Observer, Text, msg, text_of
from judge.model.evidence import Audit
from judge.model.problem import Kind
from judge.model.result import Result
from judge.proving.bounds import unreached_bounds
from judge.proving.margin import measure_margin
from judge.proving.mutation_testing import MutationTest
from judge.proving.sanity_checks import sanity_checks
from judge.proving.search import SearchOptions, may_be_searched

_MARGIN_SHARE = 0.15


def audit_problem(
    context: Context, results: Sequence[Result], options: SearchOptions, observer: Observer
) -> tuple[Audit, list[Text]]:
    """`results` are those of the problem's solutions. Also returns the errors that were met."""
    problem = context.problem
    findings = [*sanity_checks(context, results), *unreached_bounds(context)]
    deadline = time.monotonic() + options.seconds
    margin = measure_margin(context, results, options.seconds * _MARGIN_SHARE)
    found = Audit(problem=problem.id, has_generator=may_be_searched(problem))
    mutation_test = MutationTest(context, options, observer)
    try:
        if problem.kind is not Kind.ANSWER:
            found = mutation_test.run(results, deadline)
    except InputError as error:
        mutation_test.errors.append(text_of(error))
    if found.not_tried:
        observer.warn(msg("{0} mutants were not tried; give more --time", found.not_tried))
    return structs.replace(found, margin=margin, findings=findings), mutation_test.errors
