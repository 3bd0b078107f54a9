import os
import sys

# `python -m` searches the current folder first, where a solution may be named random.py.
sys.path = [folder for folder in sys.path if folder not in ("", os.getcwd())]

from judge.cli.main import main  # noqa: E402

main()
