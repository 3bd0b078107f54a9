"""`judge import --listen`, with the requests of the extension and of a real web page."""

import re
import signal
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest

from tests.other_judges import companion
from tests.space import SUM, needs

JSON = {"Content-Type": "application/json"}
FROM_A_PAGE = """async ([url, body]) => {
    const headers = {"Content-Type": "application/json"};
    const send = mode => fetch(url, {method: "POST", body, headers, mode});
    const results = await Promise.allSettled([send("cors"), send("no-cors")]);
    return results.map(each => each.status);
}"""


@pytest.fixture
def listener(space):
    with space.start("import", "--listen", "--port", 0) as process:
        try:
            port = re.search(r"port (\d+)", process.stdout.readline())[1]
            yield process, f"http://localhost:{port}/"
        finally:
            process.kill()


def test_one_click_makes_a_problem(space, listener):
    process, url = listener
    with httpx.Client(trust_env=False, headers=JSON) as client:
        assert client.post(url, content=b"{}").status_code == 400
        assert client.post(url, content=companion()).status_code == 200
        process.send_signal(signal.SIGINT)
        stdout, stderr = process.communicate()
        with pytest.raises(httpx.ConnectError):
            client.post(url, content=companion())
    assert process.returncode == 0 and "3 s, 512 MB" in stdout and "not a problem" in stderr
    space.write({"a.py": SUM})
    done = space.judge("submit", "a-sum-of-two", "a.py")
    assert done.returncode == 0 and "has only samples" in done.stderr


@needs("chromium-headless-shell")
def test_a_web_page_cannot_add_a_problem(space, listener, browser):
    handler = partial(SimpleHTTPRequestHandler, directory=space.root / "problems")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as site, browser.new_page() as page:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        page.goto(f"http://127.0.0.1:{site.server_port}/")
        sent = page.evaluate(FROM_A_PAGE, [listener[1], companion().decode()])
        site.shutdown()
    assert sent == ["rejected", "fulfilled"]
    assert not list((space.root / "problems").iterdir())
