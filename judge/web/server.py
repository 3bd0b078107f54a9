"""Starting and stopping a contest's server."""

import gc
import signal
import socket
from contextlib import ExitStack, suppress

import uvicorn

from judge.backends.batch import open_backend
from judge.backends.interface import Invocation
from judge.contest.accounts import ORGANISER, Accounts
from judge.contest.database import Database
from judge.grading.machine import allow_descriptors
from judge.model import N_, InputError, Warn, counted, external, joined, msg
from judge.model.student import Student
from judge.storage.writing import write_atomically
from judge.web import addresses
from judge.web.app import create_app
from judge.web.contests import LiveContests
from judge.web.site import Site
from judge.workspace import LAST_DATABASE, Workspace

# Longer than an open page waits between its requests. Each such page then holds a descriptor.
_KEEP_ALIVE_SECONDS, _DESCRIPTORS = 40, 65_536


def serve(call: Invocation, host: str, port: int, announce: Warn) -> None:
    """Returns after Ctrl-C or SIGTERM."""
    workspace = call.workspace
    folders = [workspace.locate(id_) for id_ in workspace.problem_ids()]
    allow_descriptors(_DESCRIPTORS)
    with ExitStack() as stack:
        database = _open_database(workspace, call.observer.warn)
        stack.enter_context(database.kind.serving(workspace.contest_name))
        stack.callback(database.flush)
        listener = stack.enter_context(_listen(host, port))
        port = listener.getsockname()[1]
        unpacked = stack.enter_context(ExitStack())
        backend = stack.enter_context(open_backend(call, folders, wait=True))
        live = LiveContests(call, database, backend, unpacked)
        live.queue.start()
        stack.callback(live.queue.stop)
        config = uvicorn.Config(
            create_app(Site(live, host, port), call.observer.warn),
            log_level="error",
            lifespan="off",
            http="h11",  # httptools would take headers of any size
            ws="none",
            access_log=False,
            timeout_keep_alive=_KEEP_ALIVE_SECONDS,
            server_header=False,
            timeout_graceful_shutdown=5,
        )
        # uvicorn raises the signal again once it has stopped; then the judging must stop too.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with suppress(KeyboardInterrupt):
            _announce_start(live, host, port, backend.sandbox, announce)
            gc.freeze()  # no collection need look at the modules again
            uvicorn.Server(config).run([listener])


def _open_database(workspace: Workspace, warn: Warn) -> Database:
    note = workspace.state / LAST_DATABASE
    if not workspace.database_url and note.is_file():
        last = note.read_text(errors="replace").strip()
        warn(msg("{0} was served here last; without --database, SQLite is used", last))
        note.unlink()
    database = Database(workspace.database)
    if workspace.database_url and workspace.has_own_state:
        workspace.state.mkdir(parents=True, exist_ok=True)
        write_atomically(note, f"{database.kind.name}\n".encode())
    return database


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, UnicodeError, TypeError) as error:
        # The socket module adds the address to the system's words.
        reason = external(str(getattr(error, "strerror", None) or error).partition(" (")[0])
        text = N_("cannot listen on {0}, port {1}: {2}; try another --port or --host")
        raise InputError(msg(text, host, port, reason)) from None
    # Connections inherit this. Without it, each answer waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _announce_start(live: LiveContests, host: str, port: int, sandbox: str, announce: Warn) -> None:
    loaded, accounts = live.default.loaded, Accounts(live.database)
    with accounts.enrolling([organiser := Student(ORGANISER)], False, organiser=True) as done:
        if code := done.codes.get(organiser):
            announce(msg("The organiser's code, shown only this once: {0}", code))
        else:
            announce(msg("If the organiser's code is lost, run `judge codes --organiser`."))
    problems = counted(len(loaded.problems), "{0} problem", "{0} problems")
    contestants = counted(accounts.count_contestants(), "{0} contestant", "{0} contestants")
    rule, level = loaded.contest.rule, external(sandbox)
    announce(msg("{0}, {1}. Rule: {2}. Sandbox: {3}.", problems, contestants, rule, level))
    if addresses.is_closed_to_others(host):
        announce(msg("Only this machine can connect; --host 0.0.0.0 lets others in."))
    elif urls := addresses.urls_for_others(host, port, addresses.interface_addresses()):
        announce(msg("Students connect to {0}", joined(msg(" or "), (f"{e}/" for e in urls))))
    announce(msg("Serving on {0}", f"{addresses.url_of(host, port)}/"))
