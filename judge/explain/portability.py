"""Sources that do not compile here, but do on another system or in another language."""

import re

from judge.grading.compilation import build
from judge.grading.machine import Context
from judge.languages.build import BuildSpec
from judge.languages.commands import Executable
from judge.languages.common_errors import portability_error
from judge.languages.tool_runs import BuildLimits
from judge.model import Text, clauses, msg
from judge.model.explanation import Finding, FindingKind
from judge.model.message import Message
from judge.model.result import Result
from judge.model.submission import Source

# Compiling decides. These only save trying every language.
_SIGNS = {
    "cpp": rb"#\s*include\s*<(\w+|bits/.*)>",
    "c": rb"#\s*include\s*<\w+\.h>",
    "java": rb"\bvoid\s+main\s*\(\s*(final\s+)?String",
    "python": rb"\b(print|input)\(",
}


def compile_findings(context: Context, source: Source, result: Result) -> list[Finding]:
    texts = source.as_text()
    if not texts:
        return []
    file, line = next(iter(texts)), None
    if not (message := _other_language(context, source, f"{result.language}")):
        if not isinstance(message := portability_error(result.details) or "", Message):
            return []
        file, line = _place(texts, result.details, message) or (file, None)
    code = "".join(texts[file].split("\n")[line - 1 : line]).rstrip() if line else ""
    return [Finding(FindingKind.PORTABILITY, file, line, code, message, message)]


def _place(texts: dict[str, str], output: str, message: Message) -> tuple[str, int] | None:
    for file in texts:
        if found := re.search(rf'{re.escape(file)}(?::|", line )([1-9]\d*)', output):
            return file, int(found[1])
    # The linker knows no lines.
    for file, text in texts.items():
        for name in message.arguments:
            if found := re.search(rf"(?m)^(?:(?!//).)*\b{re.escape(f'{name}')}\s*\(", text):
                return file, text.count("\n", 0, found.start()) + 1
    return None


def _other_language(context: Context, source: Source, chosen: str) -> Text:
    compiler = context.machine.compiler
    own = None if context.problem.template else compiler.languages.named(chosen)
    for id_, sign in _SIGNS.items() if len(source.files) == 1 and own else ():
        language = compiler.languages.named(id_)
        if not own or not language or not re.search(sign, next(iter(source.files.values()))):
            continue
        # C is lenient, so it would take much that was meant as C++ and is wrong.
        if language.family == own.family and (own.id, id_) != ("c", "cpp"):
            continue
        spec = compiler.spec(Source(source.files), language, BuildLimits())
        if isinstance(spec, BuildSpec) and isinstance(build(context, spec, False), Executable):
            text = msg("this is a {0} program, but was handed in as {1}", language.name, own.name)
            remedy = msg(
                "choose {0}, or end its name with {1}", language.name, language.extensions[0]
            )
            return clauses(text, remedy)
    return ""
