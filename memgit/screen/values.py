"""What a value's own characters say: a placeholder, the name of something, or made up."""

import re

_PLACEHOLDER = (
    r"(?i)^[<\[{(]|^\$[{(]|^%\w+%$|\.\.\.|…|\*{3}|x{4}|^(.)\1+$|^\W+$"
    r"|your|example|placeholder|redacted|^\*+removed\**$|change[_-]?(?:me|this|it)|dummy|[_-]here$"
    r"|^(?:my|the|some|test|fake|new|old|db|wrong|invalid)?[_-]?(?:pass(?:word|wd)?|pwd?|secret|token)$"
    r"|^/?\^(?:\(\?[=!]\.[*{]|\[(?:a-z|0-9)|\.\{\d+,)"  # a pattern that values must fit
)
# Where a secret is kept, or code that fetches it.
_REFERENCE = (
    r"^\$[A-Za-z_]+(?:[.:][A-Za-z_]+)*\}?$"
    r"|^\$?[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+$|^[A-Za-z_.]+[(\[]|://|^[~.]{0,2}/|^--?[a-z]"
    r"|^[A-Za-z_]+(?:[./+][A-Za-z_-]+)+$|^\.\w+$|\.(?:md|txt|json|ya?ml|env|pem|py|[jt]sx?|toml)\b"
    r"|^\d{4}-\d\d-\d\d|^[\w.+-]+@[\w-]+\.[a-z]{2,}$|^[a-z]+(?:_[a-z]+)+$|^(?:env|vault|arn):"
    r"|^[\d.+-]{1,5}[ -]?[a-z]+$|^v?\d+(?:[./-]\d+)+$|^#\d+$|^[A-Z]+-\d+$|^\$(?:2[aby]|argon2)"
    r"|^[\w.-]+/[\w./-]+\.[a-z]{1,4}(?::\d+)?$|^[A-Za-z]+<\w+>|^@[\w-]+/"
    r"|^(?:localhost|\d{1,3}(?:\.\d{1,3}){3}):\d{2,5}$"
)
_STANDARD = (
    r"1password|bitwarden|lastpass|keepass\w*|keychain|keyring|vault|[bs]crypt|argon2\w*|pbkdf2"
    r"|(?:sha|aes|md|utf|base|oauth|saml|fido|tls|rsa|[hre]s|ed|x)-?\d+|auth0|[2m]fa|e2e|[a-z]\d\d?[a-z]"
)
_DESCRIPTION = (
    rf"(?i)^(?:{_STANDARD}|none|null|true|false|string|empty|blank|unset"
    r"|optional|mandatory|hidden|unknown|default|random|same|varchar|undefined|boolean|number"
    r"|\w+(?:ed|ing|tion|ly|ble|ive|less|ment))(?:-[a-z]+)*$"
)
_JOINTS = r"[-_/+.|]"
_WORD_OR_TAG = r"[A-Za-z]+|[A-Za-z]{1,4}\d{1,2}|\d{1,2}[A-Za-z]+|\d"
# Capitals where no camel-case name has them.
_JUMBLED = r"(?:[A-Z][a-z]?){2}[A-Z].*[a-z].*[A-Z]{4}|[a-z][A-Z]+[a-z][A-Z]+[a-z]?[A-Z]"
_TURN = r"[A-Za-z]\d|\d[A-Za-z]|[a-z][A-Z](?![a-z]{2})"
_SHORTEST_PASSWORD = 6
_SHORTEST_KEY = 16
_FEWEST_TURNS = 3
_FEWEST_CHARACTERS = 8


def is_placeholder(value: str) -> bool:
    return bool(re.search(_PLACEHOLDER, value))


def names_something(value: str) -> bool:
    """A variable, a path, a version, a plain description, or standards such as `OAuth2/OIDC`."""
    if re.search(_REFERENCE, value) or re.match(_DESCRIPTION, value):
        return True
    parts = re.split(_JOINTS, value)
    others = [part for part in parts if not re.fullmatch(_STANDARD, part, re.IGNORECASE)]
    return len(others) < len(parts) and all(re.fullmatch(r"[A-Za-z]+|v?\d{1,3}", p) for p in others)


def looks_made_up(value: str) -> bool:
    """Unlike any word of a sentence: it has a digit, a symbol or odd capitals, or chains words."""
    return len(value) >= _SHORTEST_PASSWORD and bool(
        re.search(r"\d|[@#$%^&+]|[!*?]\w|^[a-z]+(?:-[a-z]{3,}){3}", value)
        or re.search(_JUMBLED, value)
    )


def is_strong(value: str) -> bool:
    """Both cases and a digit, with a symbol or jumbled, as no product's or release's name is."""
    is_mixed = all(re.search(kind, value) for kind in ("[a-z]", "[A-Z]", r"\d"))
    is_jumbled = value.isalnum() and len(re.findall(_TURN, value)) >= _FEWEST_TURNS
    return is_mixed and bool(is_jumbled or re.search(r"[!@#$%^&*|]", value))


def reads_as_slug(value: str) -> bool:
    """Words and short tags joined by punctuation, such as `registry-prod-eu1-v2`."""
    parts = re.split(_JOINTS, value)
    is_plain = all(re.fullmatch(_WORD_OR_TAG, part) for part in parts)
    has_word = any(re.fullmatch(r"[A-Z]?[a-z]{3,}", part) for part in parts)
    return len(parts) > 1 and is_plain and has_word and not "".join(parts).isalpha()


def is_random(value: str, *, with_symbols: bool = False) -> bool:
    alphabet = r"[!-~]+" if with_symbols else r"[\w+/=.~-]+"
    if len(value) < _SHORTEST_KEY or not re.fullmatch(alphabet, value, re.ASCII):
        return False
    # Names are words joined by punctuation; a key keeps changing between letters and digits.
    turns = len(re.findall(_TURN, value))
    is_varied = turns >= _FEWEST_TURNS and len(set(value)) >= _FEWEST_CHARACTERS
    # Base64 may open with a slash, and is no path for that.
    name = value.lstrip("/") if re.fullmatch(r"/[A-Za-z0-9+]{16}.*", value) else value
    return is_varied and not re.search(_REFERENCE, name) and not reads_as_slug(value)
