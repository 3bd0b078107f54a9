"""File names that Windows, macOS and Linux all accept."""

import re

from judge.storage.reading import is_junk

_FULL_WIDTH = 0xFEE0
_FORBIDDEN = re.compile(r'[/\\:*?"<>|]|^\.|\.$')
# Windows takes these for devices, whatever ending follows.
_DEVICE = re.compile(r"^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³])(?= *(\.|$))", re.I)


def portable_name(name: str) -> str:
    """One part of a path. A forbidden character becomes its full-width form, and CON is CON_."""
    name = re.sub(r"[\x00-\x1f]", " ", name).strip() or "_"
    name = _FORBIDDEN.sub(lambda found: chr(ord(found[0]) + _FULL_WIDTH), name)
    name = _DEVICE.sub(r"\1_", name)
    return f"_{name}_" if is_junk(name) else name
