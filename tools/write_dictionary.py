"""Rewrites docs/data-dictionary.md from the declarations of the tables and views."""

from pathlib import Path

from grounds_pipeline.store.dictionary import data_dictionary

if __name__ == "__main__":
    page = Path(__file__).parent.parent / "docs" / "data-dictionary.md"
    page.write_text(data_dictionary(), encoding="utf-8")
