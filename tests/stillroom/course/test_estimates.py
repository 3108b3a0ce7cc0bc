import pytest

from stillroom.course.estimates import students_t


@pytest.mark.parametrize(
    ("degrees_of_freedom", "tabled"), [(1, 12.706), (2, 4.303), (9, 2.262), (15, 2.131), (120, 1.980), (19_999, 1.960)]
)
def test_students_t_is_as_in_the_tables(degrees_of_freedom, tabled):
    assert students_t(degrees_of_freedom) == pytest.approx(tabled, abs=0.0005)
