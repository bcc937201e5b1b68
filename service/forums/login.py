"""Logging in, on any engine: once for each errand at most, and never again after a refusal."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager

from parsers.pages.model import PageNotUnderstood
from service.forums.errors import LoginRefused, Unavailable, no_message_at_stake
from service.forums.interface import Account


class Login(ABC):
    def __init__(self, account: Account) -> None:
        self.username = account.username
        self._account = account
        self._may_log_in = True
        self._refusal: LoginRefused | None = None

    @contextmanager
    def errand(self) -> Iterator[None]:
        """One call from the worker: it may log in once, and raises only `ForumError`."""
        self._may_log_in = True
        try:
            yield
        except PageNotUnderstood as error:
            raise Unavailable(error.english, error.french) from None

    def member(self) -> int:
        """Our own id, logging in first if the saved session names nobody."""
        return self._saved_member() or self._log_in()

    @abstractmethod
    def _saved_member(self) -> int | None: ...

    @abstractmethod
    def _send_password(self) -> int:
        """Our id. Any answer that may hide a refusal must raise `LoginRefused`."""

    def _log_in(self) -> int:
        if self._refusal is not None:
            raise self._refusal
        if not self._may_log_in:
            raise Unavailable(
                "The forum forgets the herald's login at once; ask its administrator to check "
                "the cookie settings, and that the herald's IP address is steady.",
                "Le forum oublie aussitôt la connexion du héraut ; demandez à son administrateur "
                "de vérifier le réglage des cookies, et que l’adresse IP du héraut est stable.",
            )
        self._may_log_in = False
        try:
            with no_message_at_stake():
                return self._send_password()
        except LoginRefused as refusal:
            self._refusal = refusal
            raise

    def _refused(self, reason: str) -> LoginRefused:
        name = self.username
        return LoginRefused(
            f'The forum refuses to log {name} in ("{reason}"); check the name and the password '
            "in a browser, then correct the configuration.",
            f"Le forum refuse la connexion du compte {name} (« {reason} ») ; vérifiez le nom et "
            "le mot de passe dans un navigateur, puis corrigez la configuration.",
        )

    def _captcha(self) -> LoginRefused:
        name = self.username
        return LoginRefused(
            f"The forum asks {name} for a CAPTCHA; log in to that account once in a browser.",
            f"Le forum demande un CAPTCHA au compte {name} ; connectez-vous une fois à ce "
            "compte dans un navigateur.",
        )
