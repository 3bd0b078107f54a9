"""Integer overflow in Java, which has no sanitizer: its arithmetic is rewritten to check itself."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from judge.explain.findings import Fault
from judge.explain.rerun import Rerunner, probe
from judge.explain.source_file import SourceFile
from judge.explain.tracebacks import frames_in
from judge.languages import syntax
from judge.languages.syntax import Edit, code, field
from judge.model import msg
from judge.model.explanation import Finding, FindingKind

_METHODS = {"+": "plus", "-": "minus", "*": "times"}
# Such as `h = h * 131 + c`, but neither a change of base nor a sum under a modulus.
_POLYNOMIAL = re.compile(
    r"(\w+)(\[.*\])?=\(?(\1(\[.*\])?\*(?!(2|8|10|16)L?\b)(\d+L?|[A-Z_]+|base|p)"
    r"|(?!(2|8|10|16)L?\b)\d+L?\*\1(\[.*\])?)[-+^;][^%]*"
)
_REPORT = re.compile(r"judge: overflow (-?\d+ [-+*] -?\d+) (int|long)\n")


def overflow_findings(rerunner: Rerunner) -> list[Finding]:
    if len(rerunner.sources) != 1 or 2 * rerunner.ample_seconds > rerunner.seconds_left + 1:
        return []
    (source,) = rerunner.sources.values()
    if not (edits := list(_checks(source))):
        return []
    end = len(source.data)
    edits.append(Edit(end, end, "\n" + probe("JudgeMath.java").decode()))
    if not (program := rerunner.rebuilt({source.name: edits})):
        return []
    errors = rerunner.run(program, rerunner.ample_seconds).result.error_text
    if not (found := _REPORT.search(errors)):
        return []
    what = msg("{0} does not fit in the type {1}", *found.groups())
    remedy = msg("calculate in long, casting an operand first, as in (long) a * b")
    if found[2] == "long":
        remedy = msg("take the remainder or divide earlier, or use BigInteger")
    own = [
        e for e in frames_in(rerunner, errors[found.end() :]) if (e.line or 0) <= source.line_count
    ]
    return [Fault(FindingKind.OVERFLOW, what, remedy).at(each) for each in own[:1]]


def _checks(source: SourceFile) -> Iterator[Edit]:
    """At one place, closing brackets come before a comma, and outer calls open first."""
    closing: list[Edit] = []
    others: list[Edit] = []
    for node in source.nodes("binary_expression", "assignment_expression"):
        left, operator, right = map(node.child_by_field_name, ("left", "operator", "right"))
        method = _METHODS.get(code(operator).removesuffix("="))
        if not (method and left and operator and right) or _is_left_alone(node):
            continue
        if node.type == "binary_expression":
            others += syntax.before(node, f" JudgeMath.{method}("), syntax.instead_of(operator, ",")
        elif re.fullmatch(r"[\w.\[\] ]+", code(left)):  # it is evaluated twice
            others.append(syntax.after(operator, f" JudgeMath.{method}Right({code(left)},"))
        else:
            continue
        closing.append(syntax.after(node, ")"))
    yield from (*closing, *others)


def _is_left_alone(node: Node) -> bool:
    """Constants must stay constants, and a hash is meant to overflow."""
    names = [code(each) for each in syntax.below(node) if each.type == "identifier"]
    method = next(syntax.above(node, "method_declaration"), None)
    statement = next(syntax.above(node, "expression_statement", "variable_declarator"), node)
    is_hash = re.search(
        r"(?i)hash|seed", code(statement) + (field(method, "name") if method else "")
    )
    is_hash = is_hash or _POLYNOMIAL.fullmatch(re.sub(r"\s", "", code(statement)))
    is_label = next(syntax.above(node, "switch_label"), None)
    return bool(is_hash or is_label) or (not names and not re.search(r"\d{5}", code(node)))
