"""python -m tests.glossary_page writes docs/glossary.md from resources/glossary.toml."""

from simulation.teaching.glossary import meanings
from tests.helpers import PROJECT

PATH = PROJECT / "docs" / "glossary.md"
HEAD = """# Glossary

In the window, these words have a dotted line. Point at one to read its meaning.

| Term | Meaning |
|---|---|
"""


def page():
    return HEAD + "".join(f"| **{term}** | {meaning} |\n" for term, meaning in meanings().items())


if __name__ == "__main__":
    PATH.write_text(page(), "utf-8")
