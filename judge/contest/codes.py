"""Personal codes. Each is derived from a salt, which is stored, and a secret, which is not."""

import hashlib
import hmac
import re
import secrets
import unicodedata
from typing import NamedTuple

from judge.model import Text, msg

# Nothing here can be misread on a slip. Sixteen make 77 bits, so a plain hash is enough.
_ALPHABET = "23456789ABCDEFGHJKMNPQRSTWXYZ"


def secret_hash(secret: str) -> bytes:
    return hashlib.sha256(secret.encode(errors="replace")).digest()


def _plain(code: str) -> str:
    """Ignores case, spaces, dashes and a Chinese input method's full-width letters."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", code).upper())


def code_hash(code: str) -> bytes:
    return secret_hash(_plain(code))


def mistake_in(code: str) -> Text | None:
    """What can be said of a wrong code from its looks alone."""
    plain = _plain(code)
    if not plain.isascii() or plain.isdigit() or (plain.isalpha() and len(plain) < 12):
        return msg("Type the code, not your name or your student number.")
    if len(plain) != 16:
        return msg("A code has 16 letters and digits, and this has {0}.", len(plain))
    if odd := sorted(set(plain) - set(_ALPHABET)):
        return msg("No code has {0}; look for a character like it.", " ".join(odd))
    return None


class CodeMaker(NamedTuple):
    """On the site the secret is the organiser's session token, so the slips can be shown again."""

    secret: str
    batch: str = ""  # the key of the form that asks for the codes

    def code_for(self, salt: str) -> str:
        number = int.from_bytes(hmac.digest(self.secret.encode(), salt.encode(), "sha256"))
        base = len(_ALPHABET)
        letters = "".join(_ALPHABET[number // base**place % base] for place in range(16))
        return "-".join(re.findall("....", letters))

    def new(self) -> tuple[str, dict[str, object]]:
        """A code, and the columns that an account keeps of it."""
        code = self.code_for(salt := f"{self.batch} {secrets.token_hex(16)}")
        return code, {"code_hash": code_hash(code), "code_salt": salt}
