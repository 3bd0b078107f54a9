"""A contestant at a browser: in Chinese on a phone, or in English at a desk."""

from playwright.sync_api import expect

from judge.model import msg, say
from tests.space import overflows

SCREENS = {"zh": 390, "en": 1280}


class Reader:
    def __init__(self, browser, server, locale, **options):
        self.server, self.locale, self.troubles = server, locale, []
        screen = {"width": SCREENS[locale], "height": 800}
        self.context = browser.new_context(locale=locale, viewport=screen, **options)
        self.context.on("weberror", lambda error: self.troubles.append(error.error))
        self.context.on("request", self._note_foreign)
        self.page = self.context.new_page()
        expect.set_options(timeout=30_000)

    def _note_foreign(self, request):
        if not request.url.startswith((self.server.url, "data:")):
            self.troubles.append(request.url)

    def says(self, english, *arguments):
        return say(msg(english, *arguments), self.locale)

    def open(self, path):
        self.page.goto(self.server.url + path)

    def follow(self, role, english, *arguments):
        """By keyboard."""
        found = self.page.get_by_role(role, name=self.says(english, *arguments), exact=True)
        with self.page.expect_navigation():
            found.press("Enter")

    def type_code(self, name):
        self.page.locator("#code").fill(self.server.codes[name])
        self.follow("button", "Sign in")

    def sign_in(self, name, path="/"):
        self.open(f"/sign-in?next={path}")
        self.type_code(name)

    @property
    def box(self):
        return self.page.locator("textarea[name=source]")

    def submit(self, text, language=None):
        self.box.fill(text)
        if language:
            self.page.locator("[name=language]").select_option(language)
        self.follow("button", "Submit")

    def poll(self):
        """Makes the page ask now, as it does when the network comes back."""
        with self.page.expect_response("**/news?*") as asked:
            self.page.evaluate("dispatchEvent(new Event('online'))")
        return asked.value

    def fits(self):
        return not overflows(self.page, SCREENS[self.locale])
