"""The differences between two JSON values. The log shows them, and undoing reverses them."""

from collections.abc import Iterator
from typing import Any, NotRequired, TypedDict, cast

Path = list[str | int]


class Difference(TypedDict):
    """A field that changed; one side is missing where it was added or removed.

    Where the path ends in a number, the sides are the items of a list from that index on.
    """

    path: Path
    before: NotRequired[Any]
    after: NotRequired[Any]


def differences(before: dict[str, Any], after: dict[str, Any]) -> list[Difference]:
    return list(_of_objects([], before, after))


def inverse(found: list[Difference]) -> list[Difference]:
    other = {"path": "path", "before": "after", "after": "before"}
    return [cast(Difference, {other[key]: value for key, value in one.items()}) for one in found]


def applied(data: dict[str, Any], found: list[Difference]) -> dict[str, Any]:
    """Changes `data` from the earlier value to the later one."""
    for difference in found:
        *parents, last = difference["path"]
        holder: Any = data
        for step in parents:
            holder = holder[step]
        if isinstance(last, int):
            holder[last : last + len(difference["before"])] = difference["after"]
        elif "after" in difference:
            holder[last] = difference["after"]
        else:
            del holder[last]
    return data


def overlap(first: Path, second: Path) -> bool:
    """Whether one lies within the other, or among the items that the other has shifted."""
    for depth, (a, b) in enumerate(zip(first, second, strict=False), 1):
        if a != b:
            if isinstance(a, str) or isinstance(b, str):
                return False
            return len(first if a < b else second) == depth
    return True


def _of_objects(path: Path, before: dict[str, Any], after: dict[str, Any]) -> Iterator[Difference]:
    for name in before | after:
        here = [*path, name]
        if name not in before:
            yield {"path": here, "after": after[name]}
        elif name not in after:
            yield {"path": here, "before": before[name]}
        elif (old := before[name]) == (new := after[name]):
            continue
        elif isinstance(old, dict) and isinstance(new, dict):
            yield from _of_objects(here, old, new)
        elif isinstance(old, list) and isinstance(new, list):
            yield from _of_lists(here, old, new)
        else:
            yield {"path": here, "before": old, "after": new}


def _of_lists(path: Path, before: list[Any], after: list[Any]) -> Iterator[Difference]:
    if len(before) == len(after) and all(isinstance(item, dict) for item in (*before, *after)):
        for index, (old, new) in enumerate(zip(before, after, strict=True)):
            if old != new:
                yield from _of_objects([*path, index], old, new)
        return
    start = _common_start(before, after)
    end = _common_start(before[start:][::-1], after[start:][::-1])
    old, new = before[start : len(before) - end], after[start : len(after) - end]
    yield {"path": [*path, start], "before": old, "after": new}


def _common_start(first: list[Any], second: list[Any]) -> int:
    unequal = (n for n, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(unequal, min(len(first), len(second)))
