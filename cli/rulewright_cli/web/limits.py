"""The limits that keep a client from using up the server. docs/browser.md lists them."""

MESSAGE_BYTES = 64_000
REQUESTS_A_SECOND = 200  # for each link
REQUESTS_AT_ONCE = 2_000  # what a link may save up
OPEN_TABLES = 2_000
PAGES_AT_A_SEAT = 16
ONLOOKERS = 200  # at one table
PAGES = 5_000
CONNECTIONS = 8_000  # pages and programs together
UNREAD_UPDATES = 64
NAME_LENGTH = 24
NOTE_LENGTH = 2_000
NOTES = 200  # for each seat


class RequestRefused(Exception):
    """A request that is refused for its size or its number. `status` is HTTP's."""

    def __init__(self, reason: str, status: int = 429) -> None:
        super().__init__(reason)
        self.status = status
