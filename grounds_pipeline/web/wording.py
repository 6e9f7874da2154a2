"""The pipeline's messages, which speak of files and options, as the pages' readers need them."""

import re
from urllib.parse import quote

LABELS = {
    "name": "Name",
    "industry": "What it does",
    "domains": "Websites",
    "aliases": "Other names",
    "locations": "Locations",
    "markets": "Markets",
    "collisions": "Look-alikes",
    "competitors": "Competitors",
    "probes": "Your own questions",
    "facts": "Facts",
    "engines": "Engines",
    "families": "Standard questions",
    "cadence": "Schedule",
    "caps": "Budget",
    "recipients": "Recipients",
}
"""Of a docket's fields."""

_FIELD = re.compile(rf"(?m)(?:^|(?<=: ))({'|'.join(LABELS)}): ")
_REWORDINGS = {
    r"\w+ is not set\. Get (.*?), and put (it|them) in the environment or in \.env[^.]*\.": (
        r"A key is missing. Get \1, and enter \2 under Set-up."
    ),
    r"\b[A-Z]+_API_KEY holds": "The key holds",
    r"run `grounds monitor on`": "confirm it under Set-up, Schedule",
    r"GROUNDS_READ_ONLY is set": "The server is read-only",
    r'--ignore ("[^"]*")': r"\1 to “Columns to leave out”",
    r'--column ("[^"]*")': r"\1 to “What a column holds”",
    r"with --ignore": "under “Columns to leave out”",
    r"with --sheet": "under “Sheet”",
    r"The file does not say what.*": "Fill in the question that was asked.",
    r"The file does not say when.*": "Fill in the day on which the answer was seen.",
    r"Leave out --seen": "Leave the day empty",
    r"to the docket's probes and run `grounds audit`": "under Details, and run an audit",
    r" See `grounds [^`]*`\.": "",
    r"--question": "question",
    r"--seen": "the day given",
    r"is already in [\w.-]+\.ya?ml": "is already a client",
    r"Engines: is empty\..*": "Engines: tick at least one.",
    r"Write the one you mean, in quotes": "Write the one you mean",
}


def in_plain_words(message: str) -> str:
    message = _FIELD.sub(lambda found: f"{LABELS[found[1]]}: ", message)
    for pattern, words in _REWORDINGS.items():
        message = re.sub(pattern, words, message)
    return message


def address_of(page: str, name: str) -> str:
    return f"/{page}/{quote(name, safe='')}"
