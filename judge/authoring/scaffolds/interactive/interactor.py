"""Called as `interactor INPUT ANSWER FEEDBACK_FOLDER`, talking to the solution on stdin and stdout.

Exit code 42 accepts and 43 rejects. Anything else means that the interactor itself is broken.
"""

import sys
from pathlib import Path

ACCEPT, REJECT = 42, 43
MAX_GUESSES = 10


def reject(reason):
    Path(sys.argv[3], "judgemessage.txt").write_text(reason)
    sys.exit(REJECT)


secret = int(Path(sys.argv[1]).read_text())
for _ in range(MAX_GUESSES):
    try:
        guess = int(sys.stdin.buffer.readline(100))
    except ValueError:
        reject("expected a guess")
    if guess == secret:
        print("correct", flush=True)
        if sys.stdin.buffer.read(100).strip():
            reject("expected nothing after the right guess")
        sys.exit(ACCEPT)
    print("higher" if guess < secret else "lower", flush=True)
reject(f"not found within {MAX_GUESSES} guesses")
