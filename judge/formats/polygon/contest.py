"""A contest's package: contest.xml, with a package for each problem in problems/."""

from collections.abc import Iterator
from functools import partial
from typing import NoReturn

from msgspec import structs

from judge.formats import xml_file
from judge.formats.foreign import id_from
from judge.formats.place import Found, FoundContest, Place
from judge.formats.polygon import reader
from judge.formats.polygon.statements import titles_in
from judge.formats.yaml_file import Node
from judge.storage.reading import check_inside


def find(place: Place) -> Iterator[Found]:
    check_inside(path := place.path / "contest.xml", place.path)
    root = xml_file.load(path)
    contest = FoundContest(id_from(place.name), titles_in(root) or {"": place.name})
    for entry in root.all("problems/problem"):
        name = entry.value("url").text().rstrip("/").rpartition("/")[2]
        check_inside(folder := place.path / "problems" / name, place.path)
        found = [Found(id_from(name), partial(_missing, entry.value("url"), name))]
        if (folder / "problem.xml").exists():
            found = list(reader.find(Place.at(folder, place.scratch)))
        yield from (structs.replace(each, contest=contest) for each in found)


def _missing(url: Node, name: str) -> NoReturn:
    raise url.error("the file {0!r} is missing; restore it", f"problems/{name}/problem.xml")
