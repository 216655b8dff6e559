"""The token is part of every URL, and the libraries log URLs."""

import logging
from urllib.parse import quote

# A filter sees only the records of its own logger, not those of the logger's children.
_LOGGERS = (
    "httpx",
    "httpcore.connection",
    "httpcore.http11",
    "httpcore.proxy",
    "telegram.Bot",
)


class TokenMask(logging.Filter):
    def __init__(self, token: str) -> None:
        super().__init__()
        self._spellings = (token, quote(token))

    def hide(self, text: str) -> str:
        """The length stays the same, since a message's links are found by position."""
        for spelling in self._spellings:
            text = text.replace(spelling, "*" * len(spelling))
        return text

    def cover_logs(self) -> None:
        for name in _LOGGERS:
            logging.getLogger(name).addFilter(self)
        # It logs each error page of a proxy whole, with a traceback. Those can echo the URL.
        logging.getLogger("telegram.request.BaseRequest").disabled = True

    def uncover_logs(self) -> None:
        for name in _LOGGERS:
            logging.getLogger(name).removeFilter(self)

    def filter(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = self.hide(record.getMessage()), None
        return True
