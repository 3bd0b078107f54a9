"""The processes that make up a jail.

They run in a bare interpreter and import as little as they can, because a program's peak
memory includes that of the process that started it. They import nothing from the rest of
the package.
"""

OPEN_FILES = 256
# Just out of reach of a process that is limited to OPEN_FILES.
HANDOVER_DESCRIPTOR = OPEN_FILES
