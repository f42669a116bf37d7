from schoolpeers.views.links import area_paths, href, root_from, school_path


def test_a_link_is_relative_and_quoted():
    link = href(root_from("lists/trend/index.html"), school_path("Peña 1"))
    assert link == "../../schools/Pe%C3%B1a%201/index.html"


def test_every_area_gets_a_safe_folder_of_its_own():
    paths = area_paths("region", ["St. Mary", "st mary", "../..", "北", ""])
    folders = [path.split("/")[1] for path in paths.values()]
    assert folders == ["region", "st-mary", "st-mary-2", "region-2"]
