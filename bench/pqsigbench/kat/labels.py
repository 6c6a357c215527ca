"""Which records a file itself says to be of another scheme: by a field, or by the title above them."""

import re
from dataclasses import replace

from pqsigbench.config.catalogue import Catalogue
from pqsigbench.kat.records import KnownAnswer, shown

_SYNONYMS = {"haetae2": "haetae120", "haetae3": "haetae180", "haetae5": "haetae260"}


def without_other_schemes(records: list[KnownAnswer], scheme: str, catalogue: Catalogue) -> list[KnownAnswer]:
    """Marks them as left out. Keys of two parameter sets may have one size, so trying them cannot tell."""
    entry = catalogue.schemes[scheme]
    own = "|".join(filter(None, map(_bare, (scheme, entry.name, *entry.algorithms.values()))))
    families = tuple({_bare(name) for key, each in catalogue.schemes.items() for name in (key, each.family)})
    # What a user calls a scheme of their own says nothing of what its files call it.
    is_listed = not entry.algorithms.keys() <= catalogue.added
    sets = {_bare(each.labels["parameterset"].value) for each in records if "parameterset" in each.labels}

    def is_own(label: str) -> bool:
        return re.match(rf"({own})(?!\d)", _bare(label)) is not None

    def names_another(label: str) -> bool:
        """A family alone, such as SPHINCS+, also heads the files of its successor."""
        name = _bare(label)
        return not is_own(label) and name.startswith(families) and not name.isalpha()

    def cause(record: KnownAnswer) -> str | None:
        if (stated := record.labels.get("parameterset")) and len(sets) > 1:
            return None if is_own(stated.value) else "another parameterSet"
        if not is_listed:
            return None
        if (curve := record.labels.get("curve")) and _bare(curve.value).replace("edwards", "ed") not in own:
            return shown(curve)
        named = [record.labels[key] for key in ("algorithm", "title") if key in record.labels]
        return next(
            (shown(each) for each in ([stated] if stated else named) if names_another(each.value)), None
        )

    return [replace(record, left_out=why) if (why := cause(record)) else record for record in records]


def _bare(name: str) -> str:
    bare = re.sub(r"[\W_]", "", name.lower())
    return _SYNONYMS.get(bare, bare)
