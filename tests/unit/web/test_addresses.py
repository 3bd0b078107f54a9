"""Which address goes on a slip, and what a download is called."""

from urllib.parse import unquote

import pytest

from judge.web.addresses import is_closed_to_others, is_for_others, urls_for_others
from judge.web.organiser.downloads import attachment

INTERFACES = ["127.0.0.1", "192.0.2.7", "198.51.100.1"]


@pytest.mark.parametrize(
    "url",
    [
        *("http://127.0.0.1:8000/", "127.8.0.1", "http://0.0.0.0:8000", "LocalHost.:8000"),
        *("https://oj.localhost", "http://[::1]:80", "http://[::]", "http://[::ffff:127.0.0.1]"),
        *("", "http://", "http://[broken"),
    ],
)
def test_an_address_that_no_other_machine_can_use(url):
    assert not is_for_others(url)


@pytest.mark.parametrize("url", ["http://192.0.2.7:8000/", "oj.example", "localhost.example/oj"])
def test_an_address_that_others_may_use(url):
    assert is_for_others(url)


@pytest.mark.parametrize(
    ("host", "is_closed", "urls"),
    [
        ("0.0.0.0", False, ["http://192.0.2.7:80", "http://198.51.100.1:80"]),
        ("localhost", True, ["http://192.0.2.7:80", "http://198.51.100.1:80"]),
        ("198.51.100.1", False, ["http://198.51.100.1:80"]),
        ("2001:db8::1", False, ["http://[2001:db8::1]:80"]),
    ],
)
def test_the_addresses_follow_from_where_the_server_listens(host, is_closed, urls):
    assert (is_closed_to_others(host), urls_for_others(host, 80, INTERFACES)) == (is_closed, urls)


def test_a_download_has_a_name_in_chinese_and_a_plain_one():
    header = attachment(['春季/赛"\r\n', "", "01 张三"], ["", '01 张三"', "report"], '.c"')
    plain, _, full = header.partition("; filename*=UTF-8''")
    assert plain == 'attachment; filename="01-report.c"'
    assert unquote(full) == "春季／赛＂-01 张三.c＂" and full.isascii()
