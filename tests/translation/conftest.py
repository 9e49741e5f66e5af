import pytest
from translating import EN, KO, build


@pytest.fixture
def locked(course):
    """A course whose lock has recorded KO and EN."""
    course.page(KO, EN)
    assert build(course) == []
    return course
