"""`NamedTuple`, quick to declare. The usual one compiles code for each class, and one check loads nearly a hundred."""

from collections import namedtuple
from functools import cache
from types import FunctionType
from typing import TYPE_CHECKING, Any, Self


class _Named(tuple[Any, ...]):
    __slots__ = ()
    _fields: tuple[str, ...]

    def _replace(self, /, **changes: Any) -> Self:
        changed = tuple.__new__(type(self), map(changes.pop, self._fields, self))
        if changes:
            raise TypeError(f"{type(self).__name__} has no fields {list(changes)}")
        return changed

    def _asdict(self) -> dict[str, Any]:
        return dict(zip(self._fields, self, strict=True))

    def __getnewargs__(self) -> tuple[Any, ...]:
        return tuple(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in self._asdict().items())})"


@cache
def _model(size: int) -> Any:
    """Classes with as many fields share its code and its getters, under their own names."""
    return namedtuple("Model", [f"field{at}" for at in range(size)])


class _Maker(type):
    def __new__(cls, name: str, bases: tuple[type, ...], body: dict[str, Any]) -> Any:
        made: Any = type(name, (_Named, *bases[1:]), body | {"__slots__": ()})
        fields = made._fields = made.__match_args__ = tuple(made.__annotations__)  # type: ignore[misc]
        model = _model(len(fields))
        code = model.__new__.__code__.replace(co_varnames=("_cls", *fields), co_qualname=name)
        defaults = tuple(body[field] for field in fields if field in body)
        made.__new__ = staticmethod(FunctionType(code, model.__new__.__globals__, "__new__", defaults))
        for field, modelled in zip(fields, model._fields, strict=True):
            setattr(made, field, getattr(model, modelled))
        return made


if TYPE_CHECKING:
    from typing import NamedTuple as NamedTuple
else:
    NamedTuple = type.__new__(_Maker, "NamedTuple", (), {})
