import pytest

from recourse_lib.lab import parse_value, start_run
from recourse_lib.lab.settings import Profile, load_profile, read_settings

# As the first release wrote it. It must open in every later one.
PROFILE_1 = """version: 1
assess: true
icr: {repeats: 5, people: 200}
icr_reduced: {repeats: 3, people: 100}
icr_fronts: {repeats: 3, people: 3}
icr_explanations: {repeats: 9, people: 50}
icr_timing: {repeats: 3, people: 20}
icr_data_scale: 1
icr_search_scale: 0.5
hare: {repeats: 4, people: 100}
hare_questions: {repeats: 3, people: 20}
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_version_1_profile_opens_as_editors_save_it(tmp_path, encoding):
    (tmp_path / "own.yml").write_text(PROFILE_1, encoding=encoding, newline="\r\n")
    profile = read_settings(tmp_path / "own.yml", Profile)
    assert (profile.icr.repeats, profile.hare.people, profile.icr_search_scale) == (5, 100, 0.5)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("repeats: 5", "repeets: 5", "own.yml: Unknown parameter 'repeets'. Did you mean 'repeats'"),
        ("repeats: 5", "repeats: five", "repeats must be a whole number"),
        ("repeats: 5, ", "", "icr.repeats: field required"),
        ("0.5", "-1", "icr_search_scale must be a positive number"),
        ("true", "1", "assess: input should be a valid boolean"),
        ("version: 1", "version: 2", "from a newer release"),
        ("version: 1", "", "starts with 'version: 1'"),
        ("200}", "200", "own.yml: while parsing"),
    ],
)
def test_a_mistake_in_a_file_is_named_in_one_line(tmp_path, old, new, message):
    (tmp_path / "own.yml").write_text(PROFILE_1.replace(old, new))
    with pytest.raises(ValueError, match=message) as error:
        read_settings(tmp_path / "own.yml", Profile)
    assert "\n" not in str(error.value)


def test_parameters_override_the_profiles_sizes():
    size = load_profile("paper").icr
    default = start_run({"profile": "paper", "seed": 1, "repeats": None, "people": None})
    assert (default.seeds(size), default.people(size)) == (list(range(1, 11)), 200)
    chosen = start_run({"profile": "paper", "seed": 5, "repeats": 2, "people": 7, "confidences": "[0.9, 0.8]"})
    assert (chosen.seeds(size), chosen.people(size), chosen["confidences"]) == ([5, 6], 7, (0.8, 0.9))


def test_values_are_read_as_typed():
    assert [parse_value(text) for text in ["1e-3", "false", "None", "smoke", "0.8,0.9"]] == [
        0.001,
        False,
        None,
        "smoke",
        (0.8, 0.9),
    ]
