"""What the client asks of any page, be it phpBB 2's or a descendant's."""

from abc import abstractmethod
from datetime import tzinfo

from parsers.pages.dates import Shown
from parsers.pages.forms import FormPage
from parsers.pages.page import BasePage
from parsers.pages.phpbb2.selectors import FormSelectors


class FamilyPage(BasePage):
    selectors: FormSelectors
    # The reader's, if it is known.
    zone: tzinfo | None
    # What `is_logged_in` looks for, to be named in an error.
    login_sign: str

    @property
    @abstractmethod
    def is_logged_in(self) -> bool: ...

    @property
    @abstractmethod
    def shows_messages(self) -> bool: ...

    @property
    @abstractmethod
    def turns_back(self) -> bool:
        """Whether this notice is one that is known to come before anything is stored."""

    @property
    @abstractmethod
    def success_address(self) -> str | None:
        """Where this notice leads, if it is one of success."""

    @abstractmethod
    def form(self, field: str) -> FormPage | None:
        """The form that holds that field."""

    @abstractmethod
    def clock(self) -> Shown | None:
        """The current time, if the page shows it."""
