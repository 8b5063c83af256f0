import re

from book._ext.pages import ROOT

README = (ROOT / "README.md").read_text(encoding="utf-8")


def test_the_example_runs(capsys):
    exec(re.search(r"```python\n(.*?)```", README, re.DOTALL)[1], {})
    printed = capsys.readouterr().out
    assert "95% interval" in printed and "typical" in printed


def test_it_lists_every_page_of_the_docs():
    listed = set(re.findall(r"\]\((docs/[\w-]+\.md)\)", README))
    assert listed == {f"docs/{page.name}" for page in (ROOT / "docs").glob("*.md")}
