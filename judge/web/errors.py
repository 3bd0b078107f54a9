"""How the server refuses a request."""

from judge.model import N_, Text, msg

# By the word that the API gives to programs.
_MESSAGES = {
    "bad_request": N_("The request is not understood: {0}."),
    "closed": N_("The contest is over, so this was not submitted."),
    "cross_site": N_("The form is out of date, or came from another site. Open the page again."),
    "empty": N_("There is nothing to submit."),
    "input_too_large": N_("The input is too large: the limit is {0}."),
    "needs_a_program": N_("Hand in a program's source, not a typed answer or a .txt."),
    "no_new_names": N_("All these names have a code already."),
    "no_text": N_("Write something first."),
    "no_such_sample": N_("The problem has no such sample."),
    "no_trials_here": N_("This problem adds code of its own, so it has no trial runs for now."),
    "no_trials_now": N_("The contest is over, and so are its trial runs."),
    "not_found": N_("There is no such page."),
    "not_here": N_("This server lacks the problem's files. Tell the organiser."),
    "not_run": N_("The judge could not run it just now. {0}"),
    "not_started": N_("The contest has not started."),
    "not_stored": N_("The database has failed, so nothing was stored. Tell the organiser."),
    "nothing_to_run": N_("A typed answer cannot be run. Choose the program's language."),
    "one_or_the_other": N_("Paste the text or upload a file, not both."),
    "only_the_blank": N_("Hand in only the missing code, not the whole program."),
    "organiser_only": N_("This is for the organiser."),
    "sign_in_first": N_("Sign in with your code first."),
    "test_is_gone": N_("The problem no longer has this test."),
    "too_large": N_("Too large: the limit is {0}. Hand in the source, not a compiled program."),
    "too_large_list": N_("Too large: the limit is {0}. Copy the list's cells, and paste them."),
    "too_long": N_("That is too long: the limit is {0} characters."),
    "too_many_questions": N_("Too many questions: this one was not sent. Wait {0} seconds."),
    "too_many_drafts": N_("Too many drafts at once: this one was not stored. Wait {0} seconds."),
    "too_many_sign_ins": N_("Too many tries to sign in. Wait {0} seconds."),
    "too_many_submissions": N_("Too many submissions: this one was not taken. Wait {0} seconds."),
    "too_many_unanswered": N_("{0} of your questions await an answer, so this one was not sent."),
    "too_many_trials": N_("Too many trial runs. Wait {0} seconds."),
    "too_many_waiting": N_("{0} of your submissions are waiting, so this one was not taken."),
    "turn_taken": N_("Another program of yours is still running. Try again when it has ended."),
    "unchanged": N_("Nothing was changed. {0}"),
    "unknown_language": N_("That language is not judged here. Use one of: {0}"),
    "wrong_code": N_("That code is not known. Check it against your slip."),
}


class ApiError(Exception):
    def __init__(self, status: int, reason: str, detail: Text = "", retry_after: int | None = None):
        super().__init__(reason)
        self.status = status
        self.reason = reason
        self.message = msg(_MESSAGES[reason], detail)
        self.headers = {} if retry_after is None else {"Retry-After": str(retry_after)}
