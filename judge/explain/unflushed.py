"""Java's buffered writers, which lose what they hold unless they are flushed."""

import re
from collections import defaultdict

from judge.explain.findings import Fault
from judge.explain.rerun import Rerunner
from judge.languages import syntax
from judge.languages.syntax import Edit, code
from judge.model import msg
from judge.model.explanation import Finding, FindingKind

_WRITE = re.compile(r"(?!System\.)([\w.]+)\.(?:print|println|printf|write)\s*\(")


def flush_findings(rerunner: Rerunner) -> list[Finding]:
    """Confirmed by a run that flushes after each write, and then prints more."""
    edits: dict[str, list[Edit]] = defaultdict(list)
    writes = []
    for source in rerunner.sources.values():
        for node in source.nodes("expression_statement"):
            if found := _WRITE.match(code(node)):
                flush = f" {found[1]}.flush(); }}"
                edits[source.name] += syntax.before(node, "{ "), syntax.after(node, flush)
                writes.append((found[1], source.place(node)))
    is_plain = len({name for name, _ in writes}) == 1
    if not is_plain or rerunner.again.output or not (program := rerunner.rebuilt(edits)):
        return []
    if not rerunner.run(program, 2 * rerunner.ample_seconds).output.strip():
        return []
    name, place = writes[-1]
    what = msg("what is written to {0} stays in its buffer, and is never printed", name)
    remedy = msg("call {0}.flush() before the program ends", name)
    return [Fault(FindingKind.FILE_IO, what, remedy, has_values=False).at(place)]
