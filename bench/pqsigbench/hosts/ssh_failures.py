"""Why ssh could not log in, without the address or the user's name, since a report prints the reason."""

import re

TURNED_AWAY = (
    "It closed the connection before the login, as sshd does when too many arrive at once. "
    "Check its MaxStartups, and any gateway."
)
NEW_HOST_KEY = "Its host key has changed. If you know why, run ssh-keygen -R for it."
ATTEMPTS_WHEN_TURNED_AWAY = 4
# The first that matches wins.
_CAUSES = {
    "HOST IDENTIFICATION HAS CHANGED": NEW_HOST_KEY,
    "Host key verification failed": "Its host key is not known. Log in once with ssh, and check the key.",
    "Bad configuration option|Bad owner or permissions": "ssh refuses its own configuration file. Mend that.",
    "Too many authentication failures": "It refused after too many keys. Set IdentitiesOnly yes for it.",
    "Permission denied": "It refused the login. Check ansible_user, and that ssh needs no password.",
    "Connection refused": "It refused the connection. Check ansible_host, ansible_port and its sshd.",
    "Could not resolve|Name or service not known": "Its name cannot be resolved. Check ansible_host.",
    "No route to host|Network is unreachable": "No route leads there. Check that it is on, and any VPN.",
    "timed out": "It did not answer in time. Check that it is on, and that ssh reaches it.",
    "kex_exchange_identification|Connection (closed|reset) by": TURNED_AWAY,
    # At our LogLevel, OpenSSH 10 says nothing of that, and Ansible's own words then end with a colon.
    r"(^|ssh:)\s*$": TURNED_AWAY,
}
_PRIVATE = re.compile(r"\S+@\S+|\S+(?= port \d)|[\w-]+(\.[\w-]+){2,}|/(home|Users)/[^/\s]+")


def explain_ssh_failure(said: str) -> str:
    """The cause and the fix for what `ssh` printed."""
    fallback = f"It cannot be reached. Check that ssh logs in there without asking anything. {public(said)}"
    return next((cause for words, cause in _CAUSES.items() if re.search(words, said)), fallback.strip())


def own_words(said: str, program: str = "ssh") -> str:
    """For the terminal and the log only, as they may hold the address."""
    return f"{program} said: {_last_lines(said, 3)}"


def public(said: str) -> str:
    return _PRIVATE.sub("...", _last_lines(said, 2))


def _last_lines(said: str, count: int) -> str:
    return " ".join(said.strip().splitlines()[-count:])
