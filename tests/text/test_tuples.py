"""Our `NamedTuple` does what the usual one does."""

import copy
import pickle

import pytest

from thoughtlint.text.tuples import NamedTuple


class Place(NamedTuple):
    line: int
    count: int = 1

    @property
    def last(self):
        return self.line + self.count - 1


class Pair(NamedTuple):
    name: str
    value: str


def test_classes_of_one_size_keep_their_own_names_and_defaults():
    assert (Place(3), Place(count=2, line=3), Pair("a", value="b")) == ((3, 1), (3, 2), ("a", "b"))
    assert (Place(3, 2).count, Place(3, 2).last, Pair("a", "b").value) == (2, 4, "b")
    assert repr(Place(3)) == "Place(line=3, count=1)"
    assert Place(3)._asdict() == {"line": 3, "count": 1}


@pytest.mark.parametrize(
    "misuse", [lambda: Pair("a"), lambda: Place(1, 2, 3), lambda: Place(name="a"), lambda: Place(1)._replace(name="a")]
)
def test_wrong_fields_are_refused(misuse):
    with pytest.raises(TypeError):
        misuse()


@pytest.mark.parametrize("name", ["line", "other"])
def test_it_cannot_be_changed(name):
    with pytest.raises(AttributeError):
        setattr(Place(3), name, 4)


def test_a_copy_is_of_the_same_class():
    copies = [Place(3)._replace(count=2), copy.deepcopy(Place(3, 2)), pickle.loads(pickle.dumps(Place(3, 2)))]
    assert [(type(one), one) for one in copies] == [(Place, (3, 2))] * 3


def test_a_pattern_takes_it_apart():
    match Place(3):
        case Place(line, count):
            taken = line, count
    assert taken == (3, 1)
