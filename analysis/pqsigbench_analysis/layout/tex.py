"""Plain text as LaTeX that prints it as typed. It needs no package, so it works in any paper."""

import unicodedata

from markupsafe import Markup

LONGEST_WORD = 24
_PIECE = 4

_SYMBOLS = {
    **{sign: f"\\{sign}" for sign in "{}$&#%_"},
    # After `\\` or `\item`, these would be read as an argument.
    **{sign: f"{{{sign}}}" for sign in "[]*"},
    "\N{NO-BREAK SPACE}": "~",
    "\N{EN DASH}": "{--}",
    "\N{EM DASH}": "{---}",
    "\N{MINUS SIGN}": "$-$",
}
_COMMANDS = {
    "\\": "textbackslash", "~": "textasciitilde", "^": "textasciicircum", "<": "textless", ">": "textgreater",
    "|": "textbar", "'": "textquotesingle", "`": "`", "“": "textquotedblleft",
    "”": "textquotedblright", "\u2018": "textquoteleft", "\u2019": "textquoteright", "…": "textellipsis",
    "†": "textdagger", "‡": "textdaggerdbl", "•": "textbullet", "·": "textperiodcentered", "§": "S", "¶": "P",
    "©": "textcopyright", "®": "textregistered", "™": "texttrademark", "°": "textdegree", "±": "textpm",
    "\u00d7": "texttimes", "÷": "textdiv", "µ": "textmu", "€": "texteuro", "£": "pounds", "¥": "textyen",
    "¢": "textcent", "½": "textonehalf", "¼": "textonequarter", "¾": "textthreequarters",
    "¡": "textexclamdown", "¿": "textquestiondown", "ß": "ss", "æ": "ae", "Æ": "AE", "œ": "oe", "Œ": "OE",
    "ø": "o", "Ø": "O", "ł": "l", "Ł": "L", "\u0131": "i",
}  # fmt: skip
# LaTeX's default font encoding lacks these.
_T1_COMMANDS = {
    '"': "textquotedbl", "«": "guillemotleft", "»": "guillemotright", "„": "quotedblbase",
    "ð": "dh", "Ð": "DH", "þ": "th", "Þ": "TH", "đ": "dj", "Đ": "DJ",
}  # fmt: skip
_MATHS = {
    "≤": "leq",
    "≥": "geq",
    "≈": "approx",
    "≠": "neq",
    "→": "rightarrow",
    "←": "leftarrow",
    "∞": "infty",
    "\N{DIAMOND OPERATOR}": "diamond",
}
_ACCENTS = {
    "\u0300": "`", "\u0301": "'", "\u0302": "^", "\u0303": "~", "\u0304": "=", "\u0306": "u", "\u0307": ".",
    "\u0308": '"', "\u030a": "r", "\u030b": "H", "\u030c": "v", "\u0323": "d", "\u0326": "textcommabelow",
    "\u0327": "c", "\u0328": "k",
}  # fmt: skip
# Text accents take no letter from another font.
_MATH_ACCENTS = {"\u0300": "grave", "\u0301": "acute", "\u0306": "breve", "\u0308": "ddot"}
# Greek letters without a command of their own look like Latin ones.
_GREEK_AS_LATIN = dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧο", "ABEZHIKMNOPTXo", strict=True))  # noqa: RUF001
_GREEK_SPELLINGS = {"lamda": "lambda", "final sigma": "varsigma"}
# Places in the AMS's Cyrillic font, which every TeX has.
_CYRILLIC = {
    letter: first + offset
    for first, letters in (
        (0, "ЊЉЏЭІЄЂЋњљџэієђћЮЖЙЁѴѲЅЯюжйёѵѳѕя"),
        (65, "АБЦДЕФГХИЈКЛМНОПЧРСТУВЩШЫЗ"),
        (94, "ЬЪ"),
        (97, "абцдефгхијклмнопчрстувщшыз"),
        (126, "ьъ"),
    )
    for offset, letter in enumerate(letters)
}


def escape(text: str, longest_word: int = LONGEST_WORD) -> Markup:
    """A character that pdfLaTeX cannot set prints as its code point. Long words may break anywhere."""
    words = unicodedata.normalize("NFC", text).translate(dict.fromkeys(range(32), " ")).split(" ")
    return Markup(" ".join(_word(word, longest_word) for word in words))


def _word(word: str, longest_word: int) -> str:
    parts = []
    for place, letter in enumerate(word):
        printed = _character(letter)
        if printed is None:
            printed = rf"\allowbreak{{[}}U+{ord(letter):04X}{{]}}"
        elif letter in "-," and word[place + 1 : place + 2] == letter:
            printed += r"\kern0pt "  # Two of these would join into a dash or a quotation mark.
        if len(word) > longest_word and place and place % _PIECE == 0:
            parts.append(r"\penalty5000 ")
        parts.append(printed)
    return "".join(parts)


def _character(letter: str) -> str | None:
    if letter in _SYMBOLS:
        return _SYMBOLS[letter]
    if letter in _COMMANDS:
        return rf"\{_COMMANDS[letter]}{{}}"
    if letter in _T1_COMMANDS:
        return _in_t1(rf"\{_T1_COMMANDS[letter]}")
    if letter in _MATHS:
        return rf"\ensuremath{{\{_MATHS[letter]}}}"
    if letter in _CYRILLIC:
        return rf"{{\font\pqsigbenchcyrillic=wncyr10 at 1em\pqsigbenchcyrillic\char{_CYRILLIC[letter]}}}"
    if letter.isascii():
        return letter if letter.isprintable() else None
    return _greek(letter) or _accented(letter) or _compatible(letter)


def _in_t1(command: str) -> str:
    return rf"{{\fontencoding{{T1}}\selectfont{command}}}"


def _greek(letter: str) -> str | None:
    if letter in _GREEK_AS_LATIN:
        return _GREEK_AS_LATIN[letter]
    if not ("\u0391" <= letter <= "\u03a9" or "\u03b1" <= letter <= "\u03c9") or not letter.isalpha():
        return None
    name = unicodedata.name(letter).lower().partition("letter ")[2]
    name = _GREEK_SPELLINGS.get(name, name)
    return rf"\ensuremath{{\{name.capitalize() if letter.isupper() else name}}}"


def _accented(letter: str) -> str | None:
    base, *marks = list(unicodedata.normalize("NFD", letter))
    printed = _character(base) if marks and base.isalpha() else None
    latin = base.isascii()
    if printed is None or not set(marks) <= (_ACCENTS if latin else _MATH_ACCENTS).keys():
        return None
    for mark in sorted(marks, key=unicodedata.combining, reverse=True):
        if latin:
            printed = rf"\{_ACCENTS[mark]}{{{printed}}}"
        else:
            printed = rf"\ensuremath{{\{_MATH_ACCENTS[mark]}{{\mbox{{{printed}}}}}}}"
    return _in_t1(printed) if "\u0328" in marks else printed


def _compatible(letter: str) -> str | None:
    """Superscripts, ligatures, wide forms and odd spaces, by the plain characters that they stand for."""
    plain = unicodedata.normalize("NFKC", letter)
    if plain == letter or not plain.isascii():
        return None
    printed = "".join(_character(each) or "" for each in plain)
    raised = unicodedata.decomposition(letter).startswith("<super>")
    return rf"\textsuperscript{{{printed}}}" if raised else printed
