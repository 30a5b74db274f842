import numpy
import pytest
from forcelab import Coordinates, Vec


def test_vectors_have_the_arithmetic_of_a_handout():
    a, b = Vec(1, 2, 2), Vec(0, 3, -4)
    assert 2 * a - b / 1 + (1, 1, 1) == Vec(3, 2, 9)
    assert (a.norm(), abs(b), a.dot(b), a @ b) == (3, 5, -2, -2)
    assert a.cross(b) == Vec(-14, 4, 3)
    assert b.unit() == Vec(0, 0.6, -0.8) and Vec().unit() == Vec()
    assert sum([a, b]) == -(-a - b)
    x = Coordinates([1, 2, 3, 4])
    assert sum([x, x * 2]) - [1, 1, 1, 1] == [2, 5, 8, 11]


def test_adding_to_one_name_leaves_the_other_alone():
    forces = [Vec()] * 2
    forces[0] += Vec(1, 0, 0)
    assert forces == [Vec(1, 0, 0), Vec()]


@pytest.mark.parametrize("vector", [Vec(1, 2, 2), Coordinates([1, 2, 2])])
def test_vectors_mix_with_numpy(vector):
    assert numpy.asarray(vector).tolist() == [1, 2, 2]
    assert numpy.linalg.norm(vector) == 3
    assert (numpy.float64(2) * vector).norm() == 6
    assert numpy.ones(3) + vector == [2, 3, 3]


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        (lambda v: v * v, "a.dot"),
        (lambda v: v**2, "norm"),
        (lambda v: v ^ 2, "norm"),
        (lambda v: 1 / v, "norm"),
        (lambda v: v < 1, "norm"),
        (lambda v: v + 1, "not a number"),
        (lambda v: v - (1, 2), "has 2"),
    ],
)
def test_slip_is_explained(slip, words):
    for vector in (Vec(1, 2, 3), Coordinates([1, 2, 3])):
        with pytest.raises((TypeError, ValueError), match=words):
            slip(vector)
