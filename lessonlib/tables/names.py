"""What a column's name says about it. Every guess that goes by a name asks here."""

import re
from collections.abc import Hashable

_ID, _ROW = r"\b(id|uuid)\b", r"^(index|row ?names?|unnamed 0)$"
_TIME = r"\b(age|year|yr|season|quarter|mo?nth|week|day|date|hour|hr|time|period)"
_AMOUNT = (
    r"\b(count|minute|second|dose|size|depth|height|weight|length|dist|distance|temp|temperature"
    r"|speed|price|score|rank|ranking|position|pick|percentile)"
)
_CODE = r"(?<!of )(?<!by )(?<!per )\b(zip\d?|(zip|post|postal|area|pin|bar)?code|plz|fips|naics)$"
_SUBJECT = "subj|subject|patient|participant|person|individual|user|customer|student|firm"
_SERIAL = rf"^.id$|\b(no|nr|num|number|key|case|obs|row|phone|ssn|{_SUBJECT})$"
_NAMES = {
    "id": f"{_ID}|{_ROW}",  # names a row, if its values mostly differ
    "code": _CODE,  # a leading zero counts, also before a dot
    "label": f"{_ID}|{_CODE}",  # its whole numbers are categories
    "serial": f"{_ID}|{_ROW}|{_CODE}|{_SERIAL}",  # may number the rows
    "subject": rf"{_ID}|^({_SUBJECT}) ?(id|no|nr|number|code|name)?$",
    "quantity": rf"({_TIME}|{_AMOUNT})s?\d*\b|^[txy]\d*$",  # measured, even if it counts up
    "time": rf"{_TIME}s?\d*\b",
    "moment": r"^(year|date|timestamp)$",
    "month": r"\bmonth$",
    "birth": r"birth|born|\b(dob|bday)|geb(urt|oren)|naissance|nacimiento",
}


def is_named_like(what: str, name: Hashable) -> bool:
    """Whether a name suggests one of the things in ``_NAMES``.

    Examples
    --------
    >>> [is_named_like("id", name) for name in ("PassengerId", "store_id", "acid")]
    [True, True, False]
    """
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", " ", str(name)).lower().strip()
    return bool(re.search(_NAMES[what], words))
