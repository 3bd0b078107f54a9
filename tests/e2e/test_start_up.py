"""What a quick command may import."""

import sys

LIBRARIES = {"charset_normalizer", "click", "judge", "msgspec", "typing_extensions", "yaml"}
OWN_LEFT_OUT = (
    *("judge.web", "judge.authoring", "judge.backends.cluster", "judge.contest.database"),
    *("judge.explain.explainer", "judge.formats.icpc", "judge.formats.statements.markdown"),
    *("judge.languages.java", "judge.report.classroom", "judge.report.markup"),
)


def imported(space, *arguments):
    space.command = [sys.executable, "-X", "importtime"]
    done = space.judge(*arguments, env={"JUDGE_LANG": "en"})
    assert done.returncode == 0
    return {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()[1:]}


def test_a_typed_answer_loads_only_what_it_needs(shipped):
    command = "-m", "judge", "submit", "stamp-cutting", "--answer", "116"
    imported(shipped, *command)  # the first command on a machine also builds the sandbox's filter
    modules = imported(shipped, *command) - imported(shipped, "-c", "pass")
    packages = {name.partition(".")[0] for name in modules} - sys.stdlib_module_names
    # The standard library tries the first, and PyYAML's C part registers the others.
    tried = {each for each in packages if each == "org" or each.startswith(("_", "cython"))}
    assert "judge" in packages and packages - tried <= LIBRARIES
    assert not {
        name for name in modules if f"{name}.".startswith(tuple(f"{e}." for e in OWN_LEFT_OUT))
    }
