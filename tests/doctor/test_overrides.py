import pytest

from service.doctor.findings import Check, Status
from service.doctor.installation import check_overrides

CLOSING = "{% block closing %}Largesse{% endblock %}"


@pytest.mark.parametrize(
    ("name", "source", "status", "told"),
    [
        ("joute/topic.j2", CLOSING, Status.OK, "compiles"),
        ("joute/topic.j2", "{% block footer %}.{% endblock %}", Status.OK, "compiles"),
        (
            "joute/topic.j2",
            '{% block closing %}{{ part("topic#cri") }}{% endblock %}{% block cri %}{% endblock %}',
            Status.OK,
            "compiles",
        ),
        ("joute/topic.j2", CLOSING.replace("closing", "fin"), Status.WARNING, "topic.j2#fin"),
        ("joutes/topic.j2", CLOSING, Status.WARNING, "joutes/topic.j2#closing"),
        ("joute/topic.j2", "\n{% block closing %}", Status.FAILURE, "line 2"),
        ("joute/topic.j2", "{{ 1 | inconnu }}", Status.FAILURE, "inconnu"),
        ("joute/topic.j2", "{% block closing %}été{% endblock %}", Status.OK, "compiles"),
        ("joute/topic.j2", "PK\3\4\0\0\0", Status.FAILURE, "topic.j2"),
    ],
)
def test_an_override_must_compile_and_replace_something(tmp_path, name, source, status, told):
    (tmp_path / name).parent.mkdir()
    (tmp_path / name).write_text(source, encoding="cp1252")
    findings = []
    check_overrides(Check(findings.append), tmp_path, "Europe/Paris")
    assert [(finding.status, told in finding.english) for finding in findings] == [(status, True)]
