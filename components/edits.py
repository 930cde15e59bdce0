"""A count of the edits to any map, layer stack or seat, so that an idle frame has one number to check."""


class _Edits:
    __slots__ = ("count",)

    def __init__(self) -> None:
        self.count = 0


EDITS = _Edits()
