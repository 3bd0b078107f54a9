"""The style and the script, as two files that a browser fetches once."""

import hashlib
from pathlib import Path

from fastapi import Response

# Each may use what those before it define.
_SCRIPTS = (
    "times.js",
    "stored.js",
    "patch.js",
    "live.js",
    "editor.js",
    "drafts.js",
    "trial.js",
    "print.js",
)


class Assets:
    def __init__(self, style: str):
        folder = Path(__file__).with_name("scripts")
        parts = ((folder / name).read_text("utf-8") for name in _SCRIPTS)
        self._texts = {"/site.css": style, "/live.js": "\n".join(['"use strict";', *parts])}
        # A part of their addresses, so that a new release is never served from a cache.
        self.version = hashlib.sha256(repr(self._texts).encode()).hexdigest()[:12]

    def response(self, path: str, version: str) -> Response:
        kept = {"Cache-Control": "max-age=31536000, immutable"} if version == self.version else {}
        kind = "text/css" if path.endswith(".css") else "text/javascript"
        return Response(self._texts[path], media_type=kind, headers=kept)
